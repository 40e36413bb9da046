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

# Set for the children of a supervisor, which keeps the server up for them. A killed child's own
# share could outlast the supervisor by a moment, and then nobody would be the last out.
HELD_VARIABLE = "EMENDO_DATABASE_HELD"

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
        if _share is None and HELD_VARIABLE not in os.environ:
            make_home(home)
            with file_lock(home / "start.lock"):
                # Before starting, so that Ctrl-C during the start leaves no server behind.
                share = (home / "use.lock").open("a")
                atexit.register(_leave, private, share, os.getpid())
                private.start()
                fcntl.flock(share, fcntl.LOCK_SH)
                _share = share
    return private.socket_folder()


def revive() -> bool:
    """Starts a held server again if it has died, as on a full disk. Says whether it had."""
    private = server()
    if _share is None or private.is_running():
        return False
    with file_lock(settings.EMENDO_HOME / "start.lock"):
        private.start()
    return True


def _leave(private: Server, share: IO[str], holder: int) -> None:
    home = private.folder.parent
    # A forked child inherits this handler and its parent's share; neither is its own to give up.
    if os.getpid() != holder or not private.folder.exists():
        return
    with file_lock(home / "start.lock"):
        share.close()
        with (home / "use.lock").open("a") as probe:
            try:
                fcntl.flock(probe, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            private.stop()
