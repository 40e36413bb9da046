"""Limits each user's POSTs, route by route."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from emendo.guards.logins import client_address
from emendo.rates import Rate

if TYPE_CHECKING:
    from rest_framework.views import APIView

# Each request to these can start calls to a language model, or to the web.
_COSTLY = {"correct", "query", "reports", "research", "snippets", "sources", "webhooks"}


class PostThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        if request.method in SAFE_METHODS:
            return True
        route = request.path_info.removeprefix("/api/").partition("/")[0]
        is_costly = route in _COSTLY
        limit = settings.EMENDO_COSTLY_PER_MINUTE if is_costly else settings.EMENDO_POSTS_PER_MINUTE
        caller = request.user.pk or client_address(request)
        granted, self._until = Rate(f"{route} by {caller}", limit).take()
        return bool(granted)

    def wait(self) -> float:
        return max((self._until - timezone.now()).total_seconds(), 1)
