"""Which version of one decision stands, when several arrive in any order."""

from dataclasses import dataclass
from datetime import datetime

from feedback.items import Item
from feedback.models import Feedback


@dataclass(frozen=True)
class Version:
    digest: str
    decided_at: datetime
    retracted: bool


def version_of(row: Feedback) -> Version:
    by_its_sender = row.withdrawn_at is not None and row.withdrawn_by_id is None
    return Version(row.digest, row.created_at, by_its_sender)


def successor(current: Version | None, item: Item, arrived_at: datetime) -> Version | None:
    """None if `item` is a replay or out of date. An undated item counts as made on arrival."""
    if current is None:
        return Version(item.digest, item.created_at or arrived_at, item.retracted)
    if item.digest == current.digest:
        return None
    if item.created_at is None:
        return Version(item.digest, max(arrived_at, current.decided_at), item.retracted)
    # A retraction often keeps its decision's date. It wins the tie, or a replay would undo it.
    if (item.created_at, item.retracted) < (current.decided_at, current.retracted):
        return None
    return Version(item.digest, item.created_at, item.retracted)
