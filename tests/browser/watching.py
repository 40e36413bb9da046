"""Keeps an eye on the browser and the server while a test runs."""

import re
import threading
from contextlib import contextmanager

from django.core.signals import request_finished, request_started


class Problems:
    """Console errors, page errors, and requests to any server but the test's own."""

    def __init__(self):
        self._seen = []
        self._expected = []

    def watch(self, context, server_url):
        context.on("console", self._on_console)
        context.on("weberror", lambda failure: self._seen.append(f"Page error: {failure.error}"))
        context.route(re.compile(f"^(?!{re.escape(server_url)}/)"), self._refuse)

    def expect(self, fragment):
        self._expected.append(fragment)

    @property
    def unexpected(self):
        return [seen for seen in self._seen if not any(each in seen for each in self._expected)]

    def _on_console(self, message):
        if message.type == "error":
            self._seen.append(f"Console error: {message.text} ({message.location.get('url')})")

    def _refuse(self, route):
        self._seen.append(f"Request to another server: {route.request.url}")
        route.abort()


@contextmanager
def requests_finished():
    """On leaving, waits for the requests that the live server is in the middle of."""
    serving, changed = set(), threading.Condition()

    def started(**_):
        with changed:
            serving.add(threading.get_ident())

    def finished(**_):
        with changed:
            serving.discard(threading.get_ident())
            changed.notify_all()

    request_started.connect(started)
    request_finished.connect(finished)
    try:
        yield
        with changed:
            changed.wait_for(lambda: not serving, timeout=10)
    finally:
        request_started.disconnect(started)
        request_finished.disconnect(finished)
