"""Works out which of the decisions on one text teach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils import timezone

from feedback.models import Feedback, FeedbackVector
from feedback.reasons import LocalReasons

Standing = Feedback.Standing


def settle(fingerprints: Iterable[str]) -> None:
    """Brings the standing of all feedback on these texts up to date. Hold the ledger's lock."""
    by_text = defaultdict(list)
    rows = Feedback.objects.filter(fingerprint__in=set(fingerprints))
    for row in rows.defer("entity_text", "user_notes").order_by("-created_at", "-id"):
        by_text[row.entity_type, row.fingerprint].append(row)

    local = LocalReasons()
    moves = defaultdict(list)
    for newest_first in by_text.values():
        for row, standing in _standings(newest_first, local):
            if row.standing != standing:
                moves[standing].append(row.pk)

    for standing, ids in moves.items():
        Feedback.objects.filter(pk__in=ids).update(
            standing=standing, updated_at=timezone.now(), awaits_rescreen=True
        )
        if standing != Standing.TEACHING:
            FeedbackVector.objects.filter(feedback__in=ids).delete()


def _standings(
    newest_first: list[Feedback], local: LocalReasons
) -> Iterator[tuple[Feedback, Standing]]:
    reviewers: set[tuple[str, int | None, str]] = set()
    for row in sorted(newest_first, key=lambda row: row.is_golden):
        reviewer = (row.origin, row.owner_id, row.reviewer)
        if row.withdrawn_at:
            yield row, Standing.WITHDRAWN
        elif local.covers(row.entity_type, row.verdict, row.reason_category):
            yield row, Standing.LOCAL
        elif row.is_golden:
            yield row, Standing.OUTRANKED if reviewers else Standing.TEACHING
        elif reviewer in reviewers:
            yield row, Standing.REPLACED
        else:
            reviewers.add(reviewer)
            yield row, Standing.TEACHING
