"""Keeps the redoing of old results to a rate, and to off-peak hours if any are set."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from emendo.errors import Postponed
from emendo.rates import Rate


def allowance(wanted: int) -> int:
    """How many of `wanted` results may be redone now. Raises Postponed if none may."""
    _wait_for_window(timezone.now())
    granted, until = Rate("redo", settings.EMENDO_REDO_PER_MINUTE).take(wanted)
    if wanted and not granted:
        raise Postponed(
            "Old results are being redone at the rate of EMENDO_REDO_PER_MINUTE.", until
        )
    return granted


def _wait_for_window(now: datetime) -> None:
    if not settings.EMENDO_REDO_WINDOW:
        return
    opens, closes = settings.EMENDO_REDO_WINDOW
    local = timezone.localtime(now, timezone.get_default_timezone())
    clock = local.time()
    if opens <= clock < closes if opens < closes else not closes <= clock < opens:
        return
    opening = datetime.combine(local.date(), opens, local.tzinfo)
    raise Postponed(
        f"Old results are redone from {opens:%H:%M} to {closes:%H:%M} (EMENDO_REDO_WINDOW).",
        opening if opening > local else opening + timedelta(days=1),
    )
