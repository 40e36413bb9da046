import errno
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_q.exceptions import TimeoutException

from emendo.errors import EmendoError, PermanentError, Postponed
from emendo.jobs import heartbeats, runner
from emendo.models import Heartbeat, Job, Queue
from tests.processes import wait_for


def state():
    return Job.objects.values_list("status", "attempts", "cause").get()


def test_a_ticket_runs_one_job_of_its_own_queue(declare):
    keys = []
    declare(keys.append, "slow", Queue.SLOW, priority=9).enqueue("slow")
    quick = declare(keys.append)
    quick.enqueue("first")
    quick.enqueue("second")
    runner.redeem_ticket("quick")
    assert keys == ["first"]
    assert Job.objects.get(status="done").key == "first"


def test_a_ticket_without_a_job_only_shows_that_workers_answer(declare):
    runner.redeem_ticket("slow")
    assert heartbeats.queues_up() == {"quick": False, "slow": True}
    assert heartbeats.engines_up() == {"builtin": ""}


@pytest.mark.parametrize(
    ("error", "status", "cause"),
    [
        (EmendoError("The server\nis down."), "waiting", "The server is down."),
        (PermanentError("The key is wrong."), "failed", "The key is wrong."),
        (OSError(errno.ENOSPC, ""), "waiting", "The disk is full. Free some space and try again."),
        (ValueError("a\0b"), "waiting", "Unexpected ValueError: ab"),
    ],
)
def test_a_failure_is_recorded_with_its_cause(declare, claim, raising, error, status, cause):
    declare(raising(error)).enqueue()
    assert runner.run(claim(), as_worker=True) == cause
    assert state() == (status, 1, cause)


def test_a_postponed_job_spends_no_attempt(declare, claim, raising):
    tomorrow = timezone.now() + timedelta(days=1)
    declare(raising(Postponed("The budget is spent.", tomorrow))).enqueue()
    runner.run(claim(), as_worker=True)
    assert state() == ("waiting", 0, "The budget is spent.")
    assert Job.objects.values_list("postponed", "not_before").get() == (True, tomorrow)


@pytest.mark.parametrize(
    ("stop", "attempts", "cause"),
    [
        (KeyboardInterrupt, 0, ""),
        (SystemExit, 0, ""),
        (TimeoutException, 1, "It ran for more than 3600 s."),
    ],
)
def test_only_a_time_out_counts_against_a_stopped_job(
    declare, claim, raising, stop, attempts, cause
):
    declare(raising(stop())).enqueue()
    with pytest.raises(stop):
        runner.run(claim(), as_worker=True)
    assert state() == ("waiting", attempts, cause)


@pytest.mark.django_db(transaction=True)
def test_a_long_job_keeps_its_lease_and_its_workers_heartbeat(declare, claim, settings):
    settings.EMENDO_JOB_LEASE_SECONDS = 0.2

    def outlast_the_first_lease(key):
        wait_for(Job.objects.filter(lease_ends_at__gt=job.lease_ends_at).exists)
        wait_for(Heartbeat.objects.filter(queue="quick").exists)

    declare(outlast_the_first_lease).enqueue()
    job = claim()
    assert runner.run(job, as_worker=True) is None
    assert state() == ("done", 1, "")


@pytest.mark.django_db(transaction=True)
def test_a_failure_is_recorded_although_it_broke_the_connection(declare, claim):
    def lose_the_connection(key):
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")

    declare(lose_the_connection).enqueue()
    cause = runner.run(claim(), as_worker=True)
    assert cause.startswith("The database cannot be used: ")
    assert state() == ("waiting", 1, cause)
