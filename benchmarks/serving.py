"""A real `emendo serve` on the benchmark's database, and a client for it."""

import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import httpx2

from emendo import tokens
from emendo.models import Job

_PATIENCE_SECONDS = 900


@contextmanager
def serving(role: str = "client") -> Iterator[tuple[subprocess.Popen[bytes], httpx2.Client]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    secret = tokens.issue(tokens.api_user("benchmark"), role)
    client = httpx2.Client(
        base_url=f"http://127.0.0.1:{port}/api/",
        headers={"Authorization": f"Bearer {secret}"},
        timeout=_PATIENCE_SECONDS,
        trust_env=False,
    )
    command = [sys.executable, "-m", "emendo", "serve", "--no-sample", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server, client:
        try:
            wait_until(lambda: client.get("health").is_success)
            wait_until_idle()
            yield server, client
        finally:
            server.terminate()


def wait_until(is_so: Callable[[], bool], pause: float = 0.2) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if is_so():
                return
        time.sleep(pause)
    raise TimeoutError


def wait_until_idle() -> None:
    wait_until(lambda: not Job.objects.filter(finished_at=None).exists(), pause=1)
