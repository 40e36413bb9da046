"""Shares the private server between processes: the first in starts it, the last out stops it."""

import atexit
import fcntl
import os
import threading
from pathlib import Path
from typing import IO

from django.conf import settings

from emendo.database.locks import file_lock
from emendo.database.server import Server
from emendo.home import make_home

_guard = threading.Lock()
_share: IO[str] | None = None


def server() -> Server:
    return Server(
        settings.EMENDO_HOME / "postgres", settings.EMENDO_CACHE, settings.EMENDO_DATABASE_ACCOUNT
    )


def hold() -> Path:
    """Keeps the server up until this process ends, and returns the folder of its socket."""
    global _share
    home, private = settings.EMENDO_HOME, server()
    with _guard:
        if _share is None:
            make_home(home)
            with file_lock(home / "start.lock"):
                private.start()
                _share = (home / "use.lock").open("a")
                fcntl.flock(_share, fcntl.LOCK_SH)
                atexit.register(_leave, private, _share, os.getpid())
                return private.socket_folder()
    return private.socket_folder()


def _leave(private: Server, share: IO[str], holder: int) -> None:
    home = private.folder.parent
    # A forked child inherits this handler and its parent's share; neither is its own to give up.
    if os.getpid() != holder or not home.exists():
        return
    with file_lock(home / "start.lock"):
        share.close()
        with (home / "use.lock").open("a") as probe:
            try:
                fcntl.flock(probe, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            private.stop()
