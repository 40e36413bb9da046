"""Lets a command run its own jobs, under the same leases as the workers."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.utils import timezone

from emendo.errors import Postponed
from emendo.jobs import heartbeats, leases, runner, sweep
from emendo.models import Job

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.1


def run_group(group: str, on_step: Callable[[], None] = lambda: None) -> str | None:
    """Returns once no job of `group` waits or runs, here or in a worker that took one.

    If one of them failed, returns its cause.
    """
    started, jobs = timezone.now(), Job.objects.filter(group=group)
    unfinished = jobs.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING])
    while unfinished.exists():
        sweep.recover_stranded(jobs)
        leases.hasten(jobs, settings.EMENDO_INLINE_PATIENCE_SECONDS)
        # While one job backs off, the others would only meet the same fault.
        held_up = jobs.filter(status=Job.Status.WAITING, not_before__gt=timezone.now()).first()
        if held_up and held_up.postponed:
            raise Postponed(held_up.cause, held_up.not_before)
        job = None if held_up else leases.claim(jobs, heartbeats.holder())
        if job is None:
            time.sleep(_POLL_SECONDS)
        else:
            cause = runner.run(job, as_worker=False)
            if cause and unfinished.filter(pk=job.pk, postponed=False).exists():
                logger.warning("Attempt %s failed and will be repeated. %s", job.attempts, cause)
        on_step()
    failed = jobs.filter(status=Job.Status.FAILED, finished_at__gte=started)
    return failed.order_by("finished_at").values_list("cause", flat=True).first()
