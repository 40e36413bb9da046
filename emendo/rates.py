"""Rate limits that hold across processes and machines."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from emendo.models import Pace


@dataclass(frozen=True)
class Rate:
    """At most `limit` in a period, which begins with its first use."""

    name: str
    limit: int
    seconds: float = 60

    @transaction.atomic
    def take(self, wanted: int = 1) -> tuple[int, datetime]:
        """How many of `wanted` are granted, and when the period ends."""
        now = timezone.now()
        pace, _ = Pace.objects.select_for_update().get_or_create(
            name=self._key, defaults={"ends_at": now}
        )
        if now >= pace.ends_at:
            pace.ends_at, pace.used = now + timedelta(seconds=self.seconds), 0
        granted = max(min(wanted, self.limit - pace.used), 0)
        pace.used += granted
        pace.save()
        return granted, pace.ends_at

    def give_back(self) -> None:
        Pace.objects.filter(name=self._key, used__gt=0).update(used=F("used") - 1)

    @property
    def _key(self) -> str:
        # A name may hold anything that was typed at the login, a misplaced password included.
        return hashlib.sha256(self.name.encode(errors="replace")).hexdigest()
