import json
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from emendo.jobs import sweep
from emendo.models import Job
from feedback import jobs
from feedback.models import InboxItem, Remote
from tests.feedback.samples import SCHOOLS, THANKS, accept, day, receipt, reject, taught


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        self.server.asked_at = timezone.now()
        if self.server.status is None:
            return
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *args):
        pass


class RemoteServer(HTTPServer):
    """With no status, it hangs up without an answer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests = []
        self.offer()

    def offer(self, *items):
        self.status, self.body = 200, json.dumps({"feedbacks": items}).encode()

    def asked_since(self):
        return datetime.fromisoformat(parse_qs(urlsplit(self.requests[-1].path).query)["since"][0])


@pytest.fixture
def remote(settings):
    with RemoteServer() as server:
        settings.EMENDO_REMOTE_URL = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def pull(api):
    return api.post("/api/feedback/sync")


def test_a_pull_takes_what_is_new_and_moves_the_cursor(api, work, remote):
    remote.offer(accept(SCHOOLS, created_at=day(2)), reject(THANKS, created_at=day(1)))

    response = pull(api)
    work()

    assert (response.status_code, response.json()) == (202, receipt(queued=2))
    assert urlsplit(remote.requests[0].path).path == "/api/entity-feedback"
    assert "Authorization" not in remote.requests[0].headers
    assert remote.asked_since().year == 1970
    assert taught() == [(SCHOOLS, "accept"), (THANKS, "reject")]

    assert pull(api).json() == receipt(duplicates=2)
    assert remote.asked_since().isoformat() == "2024-03-02T11:59:59+00:00"


def test_the_cursor_neither_goes_back_nor_passes_the_time_of_asking(api, remote):
    remote.offer(reject(THANKS, created_at=timezone.now().timestamp() + 3600))
    pull(api)
    cursor = Remote.objects.get().cursor
    assert cursor <= remote.asked_at

    remote.offer(accept(SCHOOLS, created_at=day(1)))
    pull(api)
    assert Remote.objects.get().cursor == cursor


def test_path_and_auth_header_are_settings_and_no_secret_is_stored(api, remote, settings):
    settings.EMENDO_REMOTE_PATH = "v2/decisions?key=hush"
    settings.EMENDO_REMOTE_AUTH_HEADER, settings.EMENDO_REMOTE_AUTH = "X-Api-Key", "dummy"

    pull(api)

    [request] = remote.requests
    assert request.path.startswith("/v2/decisions?key=hush&since=")
    assert request.headers["X-Api-Key"] == "dummy"
    assert Remote.objects.get().address == f"{settings.EMENDO_REMOTE_URL}v2/decisions"


def test_a_bad_pulled_item_is_kept_once_for_a_person_to_see(api, remote):
    remote.offer(reject("a\0b"), reject(THANKS), reject("a\0b"))

    assert [error["index"] for error in pull(api).json()["errors"]] == [0, 2]
    pull(api)

    counts = api.get("/api/feedback/queue-status").json()
    assert counts == {"pending": 1, "processed": 0, "failed": 1}
    assert InboxItem.objects.get(status="failed").error.startswith("entity_text: holds a NUL")


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (None, b"", "cannot be reached"),
        (500, b"", "status 500"),
        (302, b"", "status 302"),
        (200, b"<html>\xff", "not JSON"),
        (200, b'{"feedbacks": null}', "no list"),
        (200, b" " * 1001, "EMENDO_REMOTE_MAX_BYTES"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_remote_that_is_down_costs_nothing(api, work, remote, settings, status, body, cause):
    settings.EMENDO_REMOTE_MAX_BYTES = 1000
    remote.status, remote.body = status, body

    response = pull(api)
    jobs.pull.enqueue()
    work()

    assert (response.status_code, response.json()["error"]["code"]) == (502, "remote_down")
    assert cause in response.json()["error"]["message"]
    assert cause in Remote.objects.get().last_error
    assert (Remote.objects.get().cursor, len(remote.requests)) == (None, 2)

    remote.offer(reject(THANKS))
    assert pull(api).json() == receipt(queued=1)
    assert Remote.objects.get().last_error == ""


def test_the_cursor_moves_only_with_the_commit(api, remote):
    def fail_at_the_last_step(execute, sql, *rest):
        if Job._meta.db_table in sql:
            raise OperationalError("The connection was lost.")
        return execute(sql, *rest)

    remote.offer(reject(THANKS, created_at=day(1)))
    with connection.execute_wrapper(fail_at_the_last_step):
        assert pull(api).status_code == 503

    assert Remote.objects.get().cursor is None
    assert pull(api).json() == receipt(queued=1)


def test_workers_pull_every_five_minutes(work, remote):
    remote.offer(reject(THANKS))

    for _ in range(2):
        sweep.sweep()
        work()

    assert (len(remote.requests), jobs.pull.every()) == (1, 300)
    assert taught() == [(THANKS, "reject")]


@pytest.mark.parametrize("url", ["", "http://["])
def test_a_pull_without_a_usable_remote_names_the_setting(api, settings, url):
    settings.EMENDO_REMOTE_URL = url

    response = pull(api)

    assert response.status_code == 400
    assert "EMENDO_REMOTE_URL" in response.json()["error"]["message"]
    assert jobs.pull.every() == (300 if url else None)
