"""Wakes django-q2's workers.

A ticket names only a queue, and whoever draws it claims that queue's most urgent job. So priority
holds although the broker has none, and a ticket that is lost or doubled does no harm.
"""

from django.conf import settings
from django.db import transaction
from django_q.brokers import get_broker
from django_q.tasks import async_task

from emendo.models import Queue


# Outside a transaction the broker would close the caller's connection, and its locks with it.
@transaction.atomic
def post(queue: str) -> None:
    quick = queue == Queue.QUICK
    workers = settings.EMENDO_QUICK_WORKERS if quick else settings.EMENDO_SLOW_WORKERS
    broker = get_broker(str(queue))
    if broker.queue_size() < workers:
        async_task("emendo.jobs.runner.redeem_ticket", str(queue), broker=broker)
