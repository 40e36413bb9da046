"""What a moderator does to taste. Each step is stored at once, and workers do the rest."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from feedback import jobs, ledger
from feedback.items import Item, Sender
from feedback.models import Feedback
from feedback.sync import inbox


@transaction.atomic
def teach(user: User, item: Item) -> Feedback:
    sender = Sender(Feedback.Origin.REVIEW, user.pk)
    [row] = ledger.write(sender, [(item, timezone.now())])
    jobs.learn_soon()
    return row


@transaction.atomic
def withdraw(rows: QuerySet[Feedback], by: User) -> int:
    count = ledger.withdraw(rows, by)
    jobs.learn_soon()
    return count


@transaction.atomic
def withdraw_reviewers(samples: QuerySet[Feedback], by: User) -> int:
    """All that the reviewers of `samples` have taught."""
    theirs = Q(pk__in=[])
    reviewers = samples.order_by().values_list("origin", "owner", "reviewer").distinct()
    for origin, owner, name in reviewers:
        theirs |= Q(origin=origin, owner=owner, reviewer=name)
    return _withdraw_all(theirs, by)


@transaction.atomic
def withdraw_tokens(samples: QuerySet[Feedback], by: User) -> int:
    """All that was taught with the tokens that sent `samples`."""
    return _withdraw_all(Q(token__in=set(samples.values_list("token", flat=True))), by)


@transaction.atomic
def restore(rows: QuerySet[Feedback]) -> int:
    count = ledger.restore(rows)
    jobs.learn_soon()
    return count


@transaction.atomic
def reasons_changed(codes: set[str]) -> None:
    ledger.reconsider_reasons(codes)
    jobs.learn_soon()


def _withdraw_all(chosen: Q, by: User) -> int:
    """Includes what still waits in the inbox."""
    inbox.write_pending()
    return withdraw(Feedback.objects.filter(chosen), by)
