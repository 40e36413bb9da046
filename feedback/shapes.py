"""Feedback as JSON, for the API and for exports."""

from typing import Any

from feedback.models import Feedback

# The first ten are those of an Item, so that an export can be imported again.
FIELDS = (
    *("entity_type", "entity_text", "verdict", "reason_category", "user_notes"),
    *("source_id", "created_at", "reviewer", "external_id", "retracted"),
    *("id", "origin", "standing", "updated_at", "entities_changed"),
)


def feedback_json(row: Feedback) -> dict[str, Any]:
    derived = {
        "created_at": row.created_at.isoformat(),
        "updated_at": row.updated_at.isoformat(),
        "retracted": row.withdrawn_at is not None,
    }
    return {name: derived[name] if name in derived else getattr(row, name) for name in FIELDS}


def match_json(row: Feedback, similarity: float) -> dict[str, Any]:
    return {
        "id": row.pk,
        "entity_text": row.entity_text,
        "verdict": row.verdict,
        "similarity": round(similarity, 4),
    }
