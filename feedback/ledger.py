"""Every change to Feedback rows. Nothing here embeds, and no row is ever deleted."""

from collections.abc import Sequence
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from emendo.database.locks import lock_until_commit
from feedback import standing
from feedback.items import Item, Sender
from feedback.models import Feedback, FeedbackVector

_CONTENT = {
    "entity_type",
    "entity_text",
    "verdict",
    "reason_category",
    "user_notes",
    "source_id",
    "reviewer",
    "external_id",
}


def lock() -> None:
    """Writers of feedback and its vectors take turns, since a row's standing depends on others."""
    lock_until_commit("feedback ledger")


def sent_by(sender: Sender) -> QuerySet[Feedback]:
    return Feedback.objects.filter(origin=sender.origin, owner=sender.owner_id)


@transaction.atomic
def write(sender: Sender, items: Sequence[tuple[Item, datetime]]) -> list[Feedback]:
    """Applies items, each with the time it arrived, in order. Returns the rows that they name."""
    lock()
    known = sent_by(sender).filter(identity__in={item.identity for item, _ in items})
    rows = {row.identity: row for row in known}
    texts = {row.fingerprint for row in rows.values()}
    lessons = {row.identity: _lesson(row) for row in rows.values()}

    changed = {}
    for item, arrived_at in items:
        row = rows.get(item.identity)
        if row is None and not item.missing:
            row = rows[item.identity] = Feedback(
                origin=sender.origin,
                owner_id=sender.owner_id,
                identity=item.identity,
                standing=Feedback.Standing.TEACHING,
            )
        if row is not None and _supersedes(item, row):
            _apply(item, arrived_at, sender, row)
            changed[item.identity] = row

    for row in changed.values():
        if row.pk:
            row.save()
            if lessons[row.identity] != _lesson(row):
                FeedbackVector.objects.filter(feedback=row).delete()
    Feedback.objects.bulk_create([row for row in changed.values() if not row.pk], batch_size=1000)
    standing.settle(texts | {row.fingerprint for row in changed.values()})
    return list(rows.values())


@transaction.atomic
def withdraw(rows: QuerySet[Feedback], by: User | None) -> int:
    """From now on it is as if these had never been given."""
    lock()
    return _mark(rows.filter(withdrawn_at=None), timezone.now(), by)


@transaction.atomic
def restore(rows: QuerySet[Feedback]) -> int:
    lock()
    return _mark(rows.exclude(withdrawn_at=None), None, None)


@transaction.atomic
def reconsider_reasons(codes: set[str]) -> None:
    """After the lists of reasons have changed."""
    lock()
    given = Feedback.objects.filter(reason_category__in=codes)
    standing.settle(given.values_list("fingerprint", flat=True))


def _lesson(row: Feedback) -> tuple[str, str, str]:
    return row.entity_type, row.entity_text, row.verdict


def _supersedes(item: Item, row: Feedback) -> bool:
    if not row.digest:
        return True
    is_older = item.created_at is not None and item.created_at < row.created_at
    return item.digest != row.digest and not is_older


def _apply(item: Item, arrived_at: datetime, sender: Sender, row: Feedback) -> None:
    if not item.missing:
        for name in _CONTENT:
            setattr(row, name, getattr(item, name))
        row.fingerprint = item.fingerprint
    if item.created_at:
        row.created_at = item.created_at
    else:
        row.created_at = max(arrived_at, row.created_at) if row.digest else arrived_at
    row.digest, row.token_id = item.digest, sender.token_id
    row.updated_at, row.awaits_rescreen = timezone.now(), True
    row.withdrawn_at, row.withdrawn_by = row.updated_at if item.retracted else None, None


def _mark(rows: QuerySet[Feedback], withdrawn_at: datetime | None, by: User | None) -> int:
    texts = dict(rows.values_list("pk", "fingerprint"))
    Feedback.objects.filter(pk__in=texts).update(withdrawn_at=withdrawn_at, withdrawn_by=by)
    standing.settle(texts.values())
    return len(texts)
