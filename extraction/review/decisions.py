"""A person's rulings on entities, and edits to them. Both outlast reprocessing."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from emendo.errors import WrongState
from emendo.validation import parse
from extraction import entities, jobs
from extraction.kinds import Check, EntityType, PointKind
from extraction.models import Decision, Entity, Source
from extraction.review.rescreening import apply_standing_decision
from feedback import teaching
from feedback.items import Item
from feedback.models import Feedback, Verdict

EDITABLE = (
    "text",
    "entity_type",
    "base_importance",
    "claim_type",
    "stance",
    "domain",
    "role",
    "definition",
)


@transaction.atomic
def decide(entity: Entity, user: User, verdict: str, reason: str = "", notes: str = "") -> Entity:
    entity = _locked(entity)
    lesson = {
        "entity_type": entity.entity_type,
        "entity_text": entity.text,
        "verdict": verdict,
        "reason_category": reason,
        "user_notes": notes,
        "source_id": entity.source_id,
        "reviewer": user.get_username(),
        "external_id": f"entity {entity.pk}",
        "created_at": timezone.now(),
    }
    item = parse(Item, lesson)
    is_sample = Source.objects.filter(pk=entity.source_id, is_sample=True).exists()
    entity.decision = Decision.objects.create(
        entity=entity,
        user=user,
        verdict=str(item.verdict),
        reason=item.reason_category,
        notes=item.user_notes,
        feedback=None if is_sample else teaching.teach(user, item),
    )
    entity.current = True
    entity.settle()
    entity.save()
    return entity


@transaction.atomic
def undo(entity: Entity, user: User) -> Entity:
    """Takes back the decision in force, and what it taught."""
    entity = _locked(entity)
    if not entity.decision:
        return entity
    if entity.decision.feedback_id:
        teaching.withdraw(Feedback.objects.filter(pk=entity.decision.feedback_id), user)
    else:
        entity.decisions.filter(user=entity.decision.user_id).update(undone=True)
    apply_standing_decision(entity)
    return entity


@transaction.atomic
def restore(entity: Entity, user: User) -> Entity:
    """Takes a discard out of the bin. That is an accept, or taste would only put it back."""
    if _locked(entity).state != Entity.State.DISCARDED:
        raise WrongState(f"“{entity}” is not in the bin.")
    return decide(entity, user, Verdict.ACCEPT)


@transaction.atomic
def edit(entity: Entity, changes: Mapping[str, Any]) -> Entity:
    entity = _locked(entity)
    changed = {
        name for name in EDITABLE if name in changes and changes[name] != getattr(entity, name)
    }
    if not changed:
        return entity
    old_text = entity.text
    for name in changed:
        setattr(entity, name, changes[name])
    entity.edited = entity.current = True
    if changed & {"text", "entity_type"}:
        # What the critic and taste made of the old wording no longer applies.
        entity.critic_check, entity.critic_reason, entity.encoder = Check.SKIPPED, "", None
        jobs.rescreen_entity.enqueue(entity.pk)
        _revise_summary(entity, old_text)
    entities.save(entity, entity.source)
    return entity


def _revise_summary(entity: Entity, old_text: str) -> None:
    """A sentence that is the claim follows the edit. One that was written from it cannot."""
    sentences = entity.points.filter(kind=PointKind.SUMMARY)
    if entity.entity_type == EntityType.CLAIM:
        sentences.filter(text=old_text).update(text=entity.text)
        sentences = sentences.exclude(text=entity.text)
    sentences.delete()


def _locked(entity: Entity) -> Entity:
    return Entity.objects.select_for_update().get(pk=entity.pk)
