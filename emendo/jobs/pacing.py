"""Keeps the redoing of old results to a rate, and to off-peak hours if any are set."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from emendo.errors import Postponed
from emendo.models import Pace

_MINUTE = timedelta(minutes=1)


@transaction.atomic
def allowance(wanted: int) -> int:
    """How many of `wanted` results may be redone now. Raises Postponed if none may."""
    now = timezone.now()
    _wait_for_window(now)
    pace, _ = Pace.objects.select_for_update().get_or_create(name="redo")
    if now >= pace.minute_began_at + _MINUTE:
        pace.minute_began_at, pace.used = now, 0
    granted = min(wanted, settings.EMENDO_REDO_PER_MINUTE - pace.used)
    if granted <= 0 < wanted:
        raise Postponed(
            "Old results are being redone at the rate of EMENDO_REDO_PER_MINUTE.",
            pace.minute_began_at + _MINUTE,
        )
    pace.used += granted
    pace.save()
    return int(granted)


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
