import errno

import pytest
from django.db import OperationalError

from emendo.api.errors import error_response


def outcome(response):
    return response.status_code, response.json()["error"]["code"]


def test_an_unknown_route_or_method_has_the_usual_shape(api):
    assert outcome(api.post("/api/nothing")) == (404, "not_found")
    assert outcome(api.delete("/api/prompts/extract")) == (405, "method_not_allowed")


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        (b"{", "application/json", (400, "parse_error")),
        (b"\xff", "application/json", (400, "parse_error")),
        (b"[]", "application/json", (400, "invalid")),
        (b"[" * 100_000, "application/json", (400, "invalid")),
        (b" " * 200_001, "application/json", (413, "too_large")),
        (b"text=x", "application/x-www-form-urlencoded", (415, "unsupported_media_type")),
    ],
    ids=["cut short", "not text", "no object", "deep", "large", "a form"],
)
def test_a_bad_body_is_the_clients_fault(api_as, settings, body, content_type, expected):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 200_000
    response = api_as("desk", "moderator").post("/api/prompts/own", body, content_type=content_type)
    assert outcome(response) == expected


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
