"""Puts the cause of a failure in one line, for the terminal, the admin and the API."""

import errno

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from psycopg.errors import DiskFull

from emendo.errors import EmendoError


def explain(error: BaseException) -> str | None:
    """One line for a failure that is no bug, or None if it may be one."""
    if isinstance(error, EmendoError | ImproperlyConfigured):
        return _one_line(str(error))
    if is_disk_full(error):
        return "The disk is full. Free some space and try again."
    if isinstance(error, OperationalError):
        return f"The database cannot be used: {_one_line(str(error))}"
    if isinstance(error, PermissionError):
        return f"No permission to use {error.filename}."
    return None


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error.__cause__, DiskFull)


def _one_line(message: str) -> str:
    return " ".join(message.split())
