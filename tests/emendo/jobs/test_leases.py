from datetime import timedelta

import pytest
from django.utils import timezone

from emendo.jobs import leases, sweep
from emendo.models import Job


def state():
    return Job.objects.values_list("status", "attempts", "cause").get()


def test_a_claim_takes_a_lease_and_counts_the_attempt(declare, claim):
    declare().enqueue()
    before = timezone.now()
    job = claim("worker-1")
    job.refresh_from_db()
    assert (job.status, job.attempts, job.holder) == ("running", 1, "worker-1")
    assert before <= job.lease_ends_at - timedelta(seconds=60) <= timezone.now()


@pytest.mark.parametrize(
    "change",
    [
        leases.renew,
        leases.finish,
        leases.hand_back,
        lambda job: leases.fail(job, "Late."),
        lambda job: leases.back_off(job, "Late."),
        lambda job: leases.postpone(job, "Late.", timezone.now()),
    ],
)
def test_a_worker_that_lost_its_lease_changes_nothing(declare, claim, change):
    failures = []
    declare(on_failure=lambda *failure: failures.append(failure)).enqueue()
    stalled = claim()
    Job.objects.update(lease_ends_at=timezone.now())
    sweep.recover_stranded(Job.objects.all())
    claim("successor")
    before = Job.objects.values().get()

    change(stalled)

    assert Job.objects.values().get() == before
    assert failures == []


def test_waits_grow_until_the_attempts_are_spent(declare, claim, settings):
    settings.EMENDO_JOB_BACKOFF_SECONDS, settings.EMENDO_JOB_ATTEMPTS = 2, 4
    failures = []
    declare(on_failure=lambda *failure: failures.append(failure)).enqueue(7)
    for seconds in (2, 8, 32):
        before = timezone.now()
        leases.back_off(claim(), "Down.")
        assert before <= Job.objects.get().not_before - timedelta(seconds=seconds) <= timezone.now()
        Job.objects.update(not_before=before)
    assert failures == []

    leases.back_off(claim(), "Still down.")
    assert state() == ("failed", 4, "Still down.")
    assert failures == [("7", "Still down.")]


def test_a_job_that_backs_off_gives_way_to_its_waiting_twin(declare, claim):
    work = declare()
    work.enqueue()
    first = claim()
    work.enqueue()
    leases.back_off(first, "Down.")
    assert list(Job.objects.order_by("id").values_list("status", flat=True)) == ["done", "waiting"]


def test_retry_gives_a_failed_job_fresh_attempts(declare, claim):
    retried = []
    declare(on_retry=retried.append).enqueue(7)
    leases.fail(claim(), "Refused.")
    assert leases.retry(Job.objects.all()) == 1
    assert state() == ("waiting", 0, "")
    assert retried == ["7"]
    assert claim().finished_at is None


def test_retry_leaves_running_and_finished_jobs_alone(declare, claim):
    declare().enqueue()
    job = claim()
    assert leases.retry(Job.objects.all()) == 0
    leases.finish(job)
    assert leases.retry(Job.objects.all()) == 0
    assert state() == ("done", 1, "")
