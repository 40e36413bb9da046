"""How each queue stands, for the home page and for Prometheus."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q
from django.utils import timezone

from emendo.jobs import heartbeats
from emendo.models import Job, Queue


@dataclass(frozen=True)
class QueueState:
    name: str
    clusters: int
    running: int
    due: int
    held: int
    due_since: datetime | None


def queue_states() -> list[QueueState]:
    waiting, is_due = Q(status=Job.Status.WAITING), Q(not_before__lte=timezone.now())
    unended = Job.objects.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING])
    return [
        QueueState(
            name=queue,
            clusters=heartbeats.recent().filter(queue=queue).count(),
            **unended.filter(queue=queue).aggregate(
                running=Count("pk", filter=~waiting),
                due=Count("pk", filter=waiting & is_due),
                held=Count("pk", filter=waiting & ~is_due),
                due_since=Min("not_before", filter=waiting & is_due),
            ),
        )
        for queue in Queue.values
    ]
