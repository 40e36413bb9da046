from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from emendo.errors import Postponed
from emendo.jobs import job
from emendo.models import Queue
from rewriter.models.notice import Notice
from rewriter.slack import client

_MOST_DOUBLINGS = 20
_LONGEST_RETRY_AFTER = 3600


@job("rewriter.tell_slack", Queue.QUICK)
def tell_slack(proposal_id: str) -> None:
    """One job for each proposal, so that after an outage its messages still arrive in order."""
    unsent = Notice.objects.filter(proposal=int(proposal_id), sent_at=None)
    for notice in unsent:
        row = Notice.objects.filter(pk=notice.pk)
        try:
            client.post(notice.message)
        except client.SlackDown as outage:
            row.update(failures=notice.failures + 1)
            # Postponing spends no attempt, so no outage is too long.
            raise Postponed(str(outage), timezone.now() + _wait(notice, outage)) from None
        row.update(sent_at=timezone.now())


def _wait(notice: Notice, outage: client.SlackDown) -> timedelta:
    doubled = 2 ** min(notice.failures, _MOST_DOUBLINGS)
    ours = min(doubled, settings.EMENDO_SLACK_LONGEST_WAIT_SECONDS)
    return timedelta(seconds=max(ours, min(outage.retry_after, _LONGEST_RETRY_AFTER)))
