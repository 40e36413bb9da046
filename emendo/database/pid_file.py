"""Clears the lock files of a server that died without removing them."""

from pathlib import Path

_PROCESSES = Path("/proc")


def remove_if_stale(folder: Path, socket_name: str) -> None:
    """PostgreSQL does this itself, unless a file is empty or its process id has been reused.

    Reuse is the rule after a container restarts.
    """
    for path in (folder / "postmaster.pid", folder / f"{socket_name}.lock"):
        if path.exists():
            process_id = path.read_text(errors="replace").partition("\n")[0]
            if not (process_id.isdigit() and _may_be_postgres(process_id)):
                path.unlink(missing_ok=True)


def _may_be_postgres(process_id: str) -> bool:
    try:
        command = (_PROCESSES / process_id / "cmdline").read_bytes()
    except OSError:
        return True  # It is gone, or there is no /proc: PostgreSQL can judge.
    return command.partition(b"\0")[0].endswith(b"postgres")
