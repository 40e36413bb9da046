from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from emendo.jobs import heartbeats
from emendo.models import Heartbeat

pytestmark = pytest.mark.django_db


@pytest.fixture
def workers():
    heartbeats.beat("quick")
    heartbeats.beat("slow")


@pytest.mark.parametrize("route", ["/api/health", "/api/health/"])
def test_it_needs_no_token(client, workers, route):
    response = client.get(route)
    assert (response.status_code, response.json()) == (200, {"status": "ok", "engine": "builtin"})


def test_it_names_a_queue_whose_workers_have_gone_silent(client, workers):
    Heartbeat.objects.filter(queue="slow").update(seen_at=timezone.now() - timedelta(seconds=61))
    response = client.get("/api/health")
    assert (response.status_code, response.json()["error"]) == (
        503,
        {"code": "workers_down", "message": "No worker is serving: slow."},
    )


@pytest.mark.django_db(transaction=True)
def test_it_reports_a_lost_database(client, workers):
    connection.connection.close()
    response = client.get("/api/health")
    connection.close()
    assert (response.status_code, response.json()["error"]["code"]) == (503, "database_down")
