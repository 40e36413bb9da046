from datetime import timedelta

import pytest
from django.utils import timezone

from emendo.errors import EmendoError, Postponed
from emendo.jobs import inline, leases
from emendo.models import Job


def test_a_group_runs_to_its_end_and_other_jobs_wait(declare):
    keys = []
    second = declare(keys.append, "second")
    declare(lambda key: second.enqueue("follow-up", group="ours")).enqueue(group="ours")
    second.enqueue("not ours")
    assert inline.run_group("ours") is None
    assert keys == ["follow-up"]


def test_it_waits_for_a_job_that_a_worker_took(declare, claim):
    declare().enqueue(group="ours")
    taken = claim("a worker")
    assert inline.run_group("ours", on_step=lambda: leases.fail(taken, "Refused.")) == "Refused."


def test_it_takes_over_from_a_worker_that_died(declare, claim):
    declare().enqueue(group="ours")
    claim("a worker")
    Job.objects.update(lease_ends_at=timezone.now())
    assert inline.run_group("ours") is None
    assert Job.objects.values_list("status", "attempts").get() == ("done", 2)


def test_it_gives_up_sooner_than_a_worker_would(declare, raising, settings):
    settings.EMENDO_JOB_BACKOFF_SECONDS, settings.EMENDO_INLINE_PATIENCE_SECONDS = 0.01, 0.02
    declare(raising(EmendoError("Down."))).enqueue(group="ours")
    assert inline.run_group("ours") == "Down."
    assert Job.objects.values_list("status", "attempts").get() == ("failed", 2)


def test_it_does_not_sit_out_a_workers_long_back_off(declare):
    declare().enqueue(group="ours")
    Job.objects.update(not_before=timezone.now() + timedelta(hours=1))
    inline.run_group("ours", on_step=lambda: Job.objects.get(status="done"))


def test_postponed_work_ends_the_wait_and_stays_queued(declare, raising):
    tomorrow = timezone.now() + timedelta(days=1)
    declare(raising(Postponed("The budget is spent.", tomorrow))).enqueue(group="ours")
    with pytest.raises(Postponed, match="The budget is spent"):
        inline.run_group("ours")
    assert Job.objects.values_list("status", "not_before").get() == ("waiting", tomorrow)


def test_an_earlier_failure_is_not_reported_again(declare, claim):
    work = declare()
    work.enqueue(group="ours")
    leases.fail(claim(), "Refused.")
    work.enqueue(group="ours")
    assert inline.run_group("ours") is None
