"""Runs the web server and the worker clusters, sweeps for them, and stops them."""

import contextlib
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.conf import settings
from django.db import Error, connection

from emendo.causes import explain
from emendo.database import private
from emendo.errors import InvalidInput
from emendo.jobs import heartbeats, sweep
from emendo.models import Queue

logger = logging.getLogger(__name__)

# -P: a folder named `config` where the user stands must not be taken for ours.
_PYTHON = (sys.executable, "-P", "-m")
# Runs a command, and kills its process group once standard input closes. We hold the other end,
# so a supervisor that is killed outright leaves no workers behind, and frees its port.
_TETHERED = ("/bin/sh", "-c", '{ { read _ <&9; kill -9 0; } & } 9<&0; exec "$@" </dev/null', "sh")


@dataclass
class Part:
    name: str
    arguments: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    descriptors: tuple[int, ...] = ()
    queue: str = ""
    process: subprocess.Popen[bytes] | None = None
    heard_at: float | None = None

    def keep_running(self) -> None:
        if self.process and self.process.poll() is None:
            return
        if self.process:
            logger.warning(
                "The %s ended (%s). Starting it again.", self.name, self.process.returncode
            )
            self.kill()
        ours = {heartbeats.HOLDER_VARIABLE: heartbeats.holder(), private.HELD_VARIABLE: "1"}
        self.heard_at = None
        self.process = subprocess.Popen(
            [*_TETHERED, *_PYTHON, *self.arguments],
            env=os.environ | ours | self.environment,
            stdin=subprocess.PIPE,
            pass_fds=self.descriptors,
            # Its own group: Ctrl-C reaches only us, and one signal reaches all of its children.
            start_new_session=True,
        )

    def end_if_stalled(self, queues_up: set[str]) -> None:
        """django-q2 stalls for good if an idle worker is killed, as when memory runs out."""
        now = time.monotonic()
        if self.queue in queues_up:
            self.heard_at = now
        elif self.heard_at and now - self.heard_at > settings.EMENDO_JOB_LEASE_SECONDS:
            logger.warning("The %s has stalled.", self.name)
            self.kill()

    def ask_to_stop(self) -> None:
        if self.process:
            self.process.terminate()

    def stop_by(self, deadline: float) -> None:
        if self.process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(max(deadline - time.monotonic(), 0))
        self.kill()

    def kill(self) -> None:
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()
            self.process = None


def listen(host: str, port: int) -> socket.socket:
    """Bound here, so that a port in use is one clear error before anything has started."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InvalidInput(f"Cannot listen on {host}, port {port}: {cause}.") from error


def web(listener: socket.socket, host: str) -> Part:
    arguments = ["gunicorn", "config.wsgi", f"--bind=fd://{listener.fileno()}", "--workers=1"]
    arguments += [f"--threads={settings.EMENDO_WEB_THREADS}", "--worker-class=gthread"]
    arguments += ["--log-level=warning", "--no-control-socket"]
    hosts = ",".join([*settings.ALLOWED_HOSTS, host])
    return Part("web server", arguments, {"EMENDO_ALLOWED_HOSTS": hosts}, (listener.fileno(),))


def clusters() -> list[Part]:
    # `qcluster --name` would silently serve the default queue.
    arguments = ["emendo", "qcluster", "--skip-checks"]
    return [
        Part(f"{queue} cluster", arguments, {"Q_CLUSTER_NAME": queue}, queue=queue)
        for queue in Queue.values
    ]


def supervise(parts: list[Part], on_ready: Callable[[], None]) -> None:
    """Returns after SIGTERM, SIGHUP or Ctrl-C, once every part has stopped."""
    stopping, is_ready = threading.Event(), False
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in (signal.SIGTERM, signal.SIGINT, *([] if under_nohup else [signal.SIGHUP])):
        signal.signal(number, lambda *_: stopping.set())
    try:
        sweep.sweep(starting=True)
        while not stopping.is_set():
            for part in parts:
                part.keep_running()
            try:
                sweep.sweep()
                queues_up = heartbeats.own_queues_up()
                for part in parts:
                    part.end_if_stalled(queues_up)
                if not is_ready and (is_ready := queues_up == set(Queue.values)):
                    on_ready()
            except Error as error:
                logger.warning("%s", explain(error) or f"The database does not answer: {error}")
                connection.close()
            stopping.wait(settings.EMENDO_SWEEP_SECONDS)
    finally:
        _stop(parts)


def _stop(parts: list[Part]) -> None:
    logger.info("Stopping.")
    for part in parts:
        part.ask_to_stop()
    deadline = time.monotonic() + settings.EMENDO_STOP_GRACE_SECONDS
    for part in parts:
        part.stop_by(deadline)
    with contextlib.suppress(Error):
        sweep.sign_off()
