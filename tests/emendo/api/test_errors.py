import errno

import pytest
from django.db import OperationalError

from emendo.api.errors import error_response
from tests.emendo.api.routes import outcome


def test_an_unknown_route_has_the_usual_shape(api):
    assert outcome(api.post("/api/nothing")) == (404, "not_found")


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), 507, "disk_full"),
        (OperationalError("connection refused"), 503, "unavailable"),
    ],
)
def test_a_fault_of_the_machine_is_named(error, status, code):
    response = error_response(error, {})
    assert (response.status_code, response.data["error"]["code"]) == (status, code)


def test_a_bug_is_logged_and_not_shown(caplog):
    response = error_response(KeyError("private detail"), {})
    assert response.status_code == 500
    assert "private detail" not in str(response.data)
    assert "private detail" in caplog.text
