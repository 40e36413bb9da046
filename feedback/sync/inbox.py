"""Holds feedback between its arrival, which must be quick, and its embedding, which is not."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Count
from django.utils import timezone

from emendo.database.locks import lock_until_commit
from emendo.errors import InvalidInput
from emendo.validation import parse
from feedback import ledger
from feedback.items import Item, Sender
from feedback.models import Encoder, InboxItem
from feedback.taste import shelves

Status = InboxItem.Status


@dataclass(frozen=True)
class Refusal:
    index: int
    message: str


@dataclass
class Receipt:
    queued: int = 0
    duplicates: int = 0
    errors: list[Refusal] = field(default_factory=list)
    newest: datetime | None = None


@transaction.atomic
def receive(sender: Sender, sent: Sequence[Any]) -> Receipt:
    """Stores each sound item that says something new. A bad one holds up no other."""
    receipt, items = Receipt(), []
    for index, raw in enumerate(sent):
        try:
            items.append(parse(Item, raw))
        except InvalidInput as error:
            receipt.errors.append(Refusal(index, str(error)))
    receipt.newest = max((item.created_at for item in items if item.created_at), default=None)

    lock_until_commit(f"inbox {sender.origin} {sender.owner_id}")
    news = _news(sender, items)
    receipt.queued, receipt.duplicates = len(news), len(items) - len(news)
    # COPY, since the ORM's INSERT alone would take most of the time that a sync is allowed.
    columns = "payload, identity, digest, origin, owner_id, token_id, status, error, received_at"
    shared = (sender.origin, sender.owner_id, sender.token_id, Status.PENDING, "", timezone.now())
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {InboxItem._meta.db_table} ({columns}) FROM STDIN") as copy,
    ):
        for item in news:
            copy.write_row((item.payload, item.identity, item.digest, *shared))
    return receipt


def keep_refused(sender: Sender, sent: Sequence[Any], receipt: Receipt) -> None:
    """Where no caller reads the receipt, bad items stay in the inbox for a person to see."""
    for refusal in receipt.errors:
        payload = json.dumps(sent[refusal.index])
        InboxItem.objects.get_or_create(
            origin=sender.origin,
            status=Status.FAILED,
            digest=hashlib.sha256(payload.encode()).hexdigest()[:32],
            defaults={"payload": payload, "error": refusal.message, "received_at": timezone.now()},
        )


def absorb(encoder: Encoder) -> None:
    """Stores and embeds the oldest batch. Safe to do twice."""
    batch, texts = _write(settings.EMENDO_INBOX_BATCH)
    # By text, since a retraction can bring an earlier decision back.
    lacking = shelves.without_vector(encoder).filter(fingerprint__in=texts)
    while shelves.fill(encoder, lacking) == settings.EMENDO_INBOX_BATCH:
        pass
    _mark_processed(batch)


@transaction.atomic
def write_pending() -> None:
    """Stores all that waits, leaving it to be embedded later, so that a withdrawal misses none."""
    _mark_processed(_write(None)[0])


@transaction.atomic
def _write(limit: int | None) -> tuple[list[InboxItem], list[str]]:
    ledger.lock()
    batch = list(InboxItem.objects.filter(status=Status.PENDING).order_by("pk")[:limit])
    texts = []
    for sender, rows in groupby(batch, lambda row: Sender(row.origin, row.owner_id, row.token_id)):
        items = [(Item.model_validate_json(row.payload), row.received_at) for row in rows]
        texts += [feedback.fingerprint for feedback in ledger.write(sender, items)]
    return batch, texts


def _mark_processed(batch: list[InboxItem]) -> None:
    rows = InboxItem.objects.filter(pk__in=[row.pk for row in batch])
    rows.update(status=Status.PROCESSED, processed_at=timezone.now())


def counts() -> dict[str, int]:
    found = dict(InboxItem.objects.values_list("status").annotate(Count("pk")))
    return {status: found.get(status, 0) for status in Status.values}


def has_pending() -> bool:
    return InboxItem.objects.filter(status=Status.PENDING).exists()


def purge() -> None:
    long_ago = timezone.now() - timedelta(days=settings.EMENDO_INBOX_KEEP_DAYS)
    InboxItem.objects.filter(status=Status.PROCESSED, processed_at__lt=long_ago).delete()


def _news(sender: Sender, items: list[Item]) -> list[Item]:
    identities = [item.identity for item in items]
    # The inbox is read first: an item that leaves it meanwhile is then found in the ledger.
    waiting = InboxItem.objects.filter(
        origin=sender.origin, owner=sender.owner_id, status=Status.PENDING, identity__in=identities
    )
    latest = dict(waiting.order_by("pk").values_list("identity", "digest"))
    stored = ledger.sent_by(sender).filter(identity__in=identities)
    latest = dict(stored.values_list("identity", "digest")) | latest

    # A batch may hold several versions of one decision, and is a replay if it ends as things stand.
    final = {item.identity: item.digest for item in items}
    unsettled = {identity for identity, digest in final.items() if latest.get(identity) != digest}
    news = []
    for item in items:
        if item.identity in unsettled and latest.get(item.identity) != item.digest:
            latest[item.identity] = item.digest
            news.append(item)
    return news
