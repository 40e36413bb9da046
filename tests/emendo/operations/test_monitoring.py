import json
import logging
import sys
from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from emendo.api.errors import error_body
from emendo.models import Job, ModelCall
from emendo.operations import logs
from tests.processes import Installation


def test_metrics_give_depth_age_failures_stage_times_and_spend(api, client):
    now, minute = timezone.now(), timedelta(minutes=1)
    Job.objects.create(kind="a", queue="slow", not_before=now - minute)
    Job.objects.create(kind="b", queue="slow", not_before=now + minute)
    Job.objects.create(kind="c", queue="slow", status="failed")
    Job.objects.create(kind="d", status="done", started_at=now - minute, finished_at=now)
    ModelCall.objects.create(purpose="detect", outcome="ok", cost="0.25")
    assert client.get("/metrics").status_code == 401
    families = text_string_to_metric_families(api.get("/metrics").content.decode())
    found = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
    assert found["emendo_queue_depth", "slow"] == found["emendo_queue_held", "slow"] == 1
    assert found["emendo_queue_age_seconds", "slow"] >= 60
    assert found["emendo_queue_age_seconds", "quick"] == found["emendo_workers_up", "slow"] == 0
    assert (found["emendo_jobs_failed", "c"], found["emendo_stage_mean_seconds", "d"]) == (1, 60)
    assert found["emendo_spend_usd_total", "ok", "detect"] == 0.25


@pytest.mark.parametrize("formatter", [logs.Text(), logs.Json()])
def test_no_secret_reaches_the_log_even_in_a_traceback(formatter, settings):
    settings.EMENDO_SEARXNG_URL = "https://searcher:open-sesame@search.example"
    try:
        raise ValueError(settings.ANTHROPIC_API_KEY)
    except ValueError:
        record = logging.makeLogRecord({"msg": "open-sesame", "exc_info": sys.exc_info()})
    line = formatter.format(record)
    assert line.count("[secret]") == 2
    assert "sesame" not in line
    assert "dummy" not in line


def test_a_json_line_carries_the_records_fields():
    record = logging.makeLogRecord({"msg": "Done.", "levelname": "INFO", "name": "x", "job": 7})
    line = json.loads(logs.Json().format(record))
    assert line.items() >= {"level": "INFO", "logger": "x", "message": "Done.", "job": 7}.items()
    assert "timestamp" in line


def test_no_secret_reaches_an_api_error(settings):
    message = error_body("invalid", f"Bad key {settings.OPENAI_API_KEY}.")["error"]["message"]
    assert message == "Bad key [secret]."


def test_djangos_deployment_check_is_clean_behind_tls(tmp_path):
    with Installation(tmp_path, EMENDO_BEHIND_TLS="true") as installation:
        result = installation.run("check", "--deploy", "--fail-level=WARNING")
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (0 silenced)" in result.stdout
