"""Lets an app that stores screened texts find those that changed feedback bears on."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import numpy as np
from django.conf import settings
from django.db import transaction

from emendo.encoders.embedding import Vectors
from feedback import ledger
from feedback.models import Encoder, Feedback, FeedbackVector
from feedback.taste import shelves


def next_changes(encoder: Encoder) -> list[Feedback]:
    """A batch of feedback that has begun or ceased to teach. Each that teaches is embedded."""
    changed = Feedback.objects.filter(awaits_rescreen=True)
    unembedded = shelves.without_vector(encoder).filter(awaits_rescreen=True)
    return list(changed.exclude(pk__in=unembedded).order_by("pk")[: settings.EMENDO_INBOX_BATCH])


def vectors_of(encoder: Encoder, rows: Sequence[Feedback]) -> tuple[list[str], Vectors]:
    """The texts and vectors of those rows that teach."""
    stored = FeedbackVector.objects.filter(shelf__encoder=encoder, feedback__in=rows)
    found = list(stored.values_list("feedback__entity_text", shelves.AS_BINARY))
    if not found:
        return [], np.empty((0, encoder.dimensions), dtype=np.float32)
    return [text for text, _ in found], shelves.from_binary([value for _, value in found])


@transaction.atomic
def mark_applied(rows: Sequence[Feedback], entities_changed: Mapping[int, int]) -> None:
    """A row that has changed again meanwhile stays in line."""
    ledger.lock()
    seen = {row.pk: row.updated_at for row in rows}
    latest = Feedback.objects.filter(pk__in=seen).values_list("pk", "updated_at")
    unchanged = [pk for pk, updated_at in latest if updated_at == seen[pk]]
    Feedback.objects.filter(pk__in=unchanged).update(awaits_rescreen=False, entities_changed=0)
    for pk, count in entities_changed.items():
        Feedback.objects.filter(pk=pk).update(entities_changed=count)


def any_since(moment: datetime) -> bool:
    return Feedback.objects.filter(updated_at__gte=moment).exists()
