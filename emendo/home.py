"""Where Emendo keeps its data on this machine."""

import contextlib
import functools
import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from emendo.errors import PermanentError


def is_root() -> bool:
    return os.geteuid() == 0


# Root's own home is closed to the unprivileged account that runs PostgreSQL.
def default_home() -> Path:
    return Path("/var/lib/emendo") if is_root() else platformdirs.user_data_path("emendo")


def default_cache() -> Path:
    return Path("/var/cache/emendo") if is_root() else platformdirs.user_cache_path("emendo")


def make_home(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise PermanentError(f"Cannot use {home} as EMENDO_HOME: {error.strerror}.") from error
    if not os.access(home, os.W_OK | os.X_OK):
        raise PermanentError(f"Cannot use {home} as EMENDO_HOME: it cannot be written to.")


@functools.cache
def secret_key(home: Path) -> str:
    """The key kept in `home`, made on first use."""
    path = home / "secret_key"
    if not os.access(path, os.F_OK):
        make_home(home)
        with tempfile.NamedTemporaryFile("w", dir=home) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # If another process was first, its key stands.
            with contextlib.suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
