"""Slows the guessing of passwords."""

import math
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from unfold.forms import AuthenticationForm

from emendo.rates import Rate


class LoginForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """An attempt is counted before it is judged, so that many at once get no more tries."""
        address, name = client_address(self.request), self.cleaned_data.get("username", "")
        pause = settings.EMENDO_LOGIN_PAUSE_SECONDS
        # By name and address together, or anyone could lock a moderator out.
        rates = (
            Rate(f"login {address} {name.casefold()}", settings.EMENDO_LOGIN_ATTEMPTS, pause),
            Rate(f"logins {address}", settings.EMENDO_LOGIN_ATTEMPTS_PER_ADDRESS, pause),
        )
        for rate in rates:
            granted, until = rate.take()
            if not granted:
                minutes = math.ceil((until - timezone.now()).total_seconds() / 60)
                raise ValidationError(f"Too many wrong passwords. Try again in {minutes} min.")
        cleaned: dict[str, Any] = super().clean()
        for rate in rates:
            rate.give_back()
        return cleaned


def client_address(request: HttpRequest) -> str:
    """Behind a proxy, the address that the proxy added last. Any before it could be forged."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.EMENDO_BEHIND_TLS else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META.get("REMOTE_ADDR", ""))
