from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django_q.models import OrmQ

from emendo.jobs import leases
from emendo.models import Job, Queue


def side_by_side(action, times=4):
    def in_own_connection(_):
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(in_own_connection, range(times)))


def test_one_job_waits_for_each_kind_and_key(declare):
    work, other = declare(), declare(name="other")
    for kind, key in [(work, 1), (work, "1"), (work, 2), (other, 1)]:
        kind.enqueue(key)
    assert [str(job) for job in Job.objects.order_by("id")] == ["work 1", "work 2", "other 1"]
    with pytest.raises(IntegrityError, match="one_waiting_job"):
        Job.objects.create(kind="work", key="1", queue=Queue.QUICK)


def test_a_job_and_its_ticket_go_with_the_callers_transaction(declare):
    with transaction.atomic():
        declare().enqueue()
        assert (Job.objects.count(), OrmQ.objects.count()) == (1, 1)
        transaction.set_rollback(True)
    assert (Job.objects.count(), OrmQ.objects.count()) == (0, 0)


def test_a_ticket_names_only_its_queue_and_tickets_do_not_pile_up(declare):
    slow = declare(queue=Queue.SLOW)
    for key in range(5):
        slow.enqueue(key)
    ticket = OrmQ.objects.get()
    assert (ticket.key, ticket.task["args"]) == ("slow", ("slow",))


def test_the_most_urgent_goes_first_and_then_the_oldest(declare, claim):
    work, urgent = declare(), declare(name="urgent", priority=5)
    work.enqueue("old")
    work.enqueue("new")
    urgent.enqueue("last")
    assert [claim().key for _ in range(3)] == ["last", "old", "new"]
    assert claim() is None


def test_only_a_process_set_to_its_engine_claims_a_job(declare, claim, settings):
    declare().enqueue(engine="anthropic")
    assert claim() is None
    settings.EMENDO_ENGINE = "anthropic"
    assert claim().engine == "anthropic"


def test_a_job_is_not_claimed_before_its_time(declare, claim):
    declare().enqueue()
    Job.objects.update(not_before=timezone.now() + timedelta(hours=1))
    assert claim() is None


def test_a_kind_from_a_newer_release_is_left_waiting(declare, claim):
    Job.objects.create(kind="unknown", queue=Queue.QUICK)
    assert claim() is None


def test_work_asked_for_during_a_run_waits_until_that_run_ends(declare, claim):
    work = declare()
    work.enqueue()
    running = claim()
    work.enqueue()
    assert claim() is None
    leases.finish(running)
    assert claim().pk != running.pk


@pytest.mark.django_db(transaction=True)
def test_racing_callers_make_one_job_and_racing_workers_claim_it_once(declare, claim):
    side_by_side(declare().enqueue)
    assert sum(job is not None for job in side_by_side(claim)) == 1
    assert Job.objects.get().attempts == 1
