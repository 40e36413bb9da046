"""What the review queue shows."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from extraction.admin.review_forms import LANES
from extraction.kinds import HEADINGS, EntityType
from extraction.models import Entity, Source
from extraction.models.review import ReviewStep
from extraction.review import queue
from extraction.review.dialogue import turns_around
from feedback.models import Verdict
from feedback.reasons import reasons_for

_STEPS_SHOWN = 5


def frame(scope: queue.Scope) -> dict[str, Any]:
    """The parts that stay while items come and go."""
    types = {"": "All types", **HEADINGS}
    titles = Source.objects.only("title")
    return {
        "title": "Review queue",
        # Or the heading would be the model's name.
        "opts": None,
        "lanes": [(name, replace(scope, lane=lane)) for lane, name in LANES.items()],
        "types": [(name, replace(scope, entity_type=kind)) for kind, name in types.items()],
        "only_source": scope.source_id and titles.filter(pk=scope.source_id).first(),
    }


def desk(user: User, scope: queue.Scope) -> dict[str, Any]:
    """Takes the lease on the item that it shows."""
    entity_id = queue.next_for(user, scope)
    shown = {
        "scope": scope,
        "left": None if scope.lane == "checks" else scope.entities().count(),
        "steps": latest_steps(user),
    }
    return shown | (_item(entity_id) if entity_id else _nothing(user))


def upcoming(user: User, scope: queue.Scope) -> dict[str, Any] | None:
    entity_id = queue.upcoming_for(user, scope)
    return _item(entity_id) if entity_id else None


def latest_steps(user: User) -> QuerySet[ReviewStep]:
    return queue.recent_steps(user).select_related("entity", "decision__feedback")[:_STEPS_SHOWN]


def _item(entity_id: int) -> dict[str, Any]:
    related = ("source", "matched", "spot_check", "snippet__analysis")
    entity = Entity.objects.select_related(*related).defer("snippet__vector").get(pk=entity_id)
    reasons = list(reasons_for(entity.entity_type))
    return {
        "entity": entity,
        "is_spot_check": hasattr(entity, "spot_check"),
        "turns": turns_around(entity),
        "reject_reasons": [each for each in reasons if each.verdict == Verdict.REJECT],
        "accept_reasons": [each for each in reasons if each.verdict == Verdict.ACCEPT],
        "entity_types": EntityType.choices,
    }


def _nothing(user: User) -> dict[str, Any]:
    return {"skipped": queue.skips(user).count(), "has_sources": Source.objects.exists()}
