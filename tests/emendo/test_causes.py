import errno
import shutil

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connection

from emendo.causes import explain
from emendo.errors import EmendoError

FULL = "The disk is full. Free some space and try again."


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (EmendoError("Two\n  lines."), "Two lines."),
        (ImproperlyConfigured("Set it."), "Set it."),
        (OSError(errno.ENOSPC, ""), FULL),
        (OSError(errno.EDQUOT, ""), FULL),
        (shutil.Error([("a", "b", "[Errno 28] No space left on device")]), FULL),
        (OperationalError("FATAL: could not write init file: No space left on device"), FULL),
        (
            OperationalError("refused\n\tIs it up?"),
            "The database cannot be used: refused Is it up?",
        ),
        (OSError(errno.EROFS, "Read-only", "/data"), "Cannot use /data: Read-only."),
        (OSError(errno.EACCES, "Denied", "No space left"), "Cannot use No space left: Denied."),
        (KeyError("a bug"), None),
        (FileNotFoundError(errno.ENOENT, "Missing", "/perhaps/a/bug"), None),
    ],
)
def test_explain(error, cause):
    assert explain(error) == cause


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("disk_full", FULL),
        ("insufficient_privilege", "The database cannot be used: insufficient_privilege"),
        ("syntax_error", "None"),
    ],
)
def test_postgresqls_own_errors_are_known_by_their_code(db, condition, cause):
    with pytest.raises(DatabaseError) as raised:
        connection.cursor().execute(f"DO $$ BEGIN RAISE {condition}; END $$")
    assert str(explain(raised.value)).startswith(cause)
