"""What a moderator can do with the item in front of them, and how it is taken back."""

from django.contrib.auth.models import User
from django.db import transaction

from emendo.errors import WrongState
from extraction.models import Entity
from extraction.models.review import ReviewStep
from extraction.review import decisions, queue
from feedback.models import Verdict

Kind = ReviewStep.Kind


@transaction.atomic
def decide(entity: Entity, user: User, verdict: str, reason: str = "", notes: str = "") -> Entity:
    """Unlike `decisions.decide`, this never overrules a decision that they could not have seen."""
    if earlier := _locked(entity).decision:
        raise WrongState(f"“{entity}” was decided meanwhile. {earlier}")
    entity = decisions.decide(entity, user, verdict, reason, notes)
    kind = Kind.ACCEPTED if verdict == Verdict.ACCEPT else Kind.REJECTED
    ReviewStep.objects.create(user=user, entity=entity, kind=kind, decision=entity.decision)
    return entity


def skip(entity: Entity, user: User) -> None:
    """Leaves it to the others."""
    ReviewStep.objects.create(user=user, entity=entity, kind=Kind.SKIPPED)


def unskip_all(user: User) -> None:
    queue.skips(user).delete()


def note_report(entity: Entity, user: User) -> None:
    """Takes it out of the queue undecided: that a claim is false says nothing of its worth."""
    if not entity.is_checked_claim:
        raise WrongState("Only a claim can be reported as false.")
    ReviewStep.objects.create(user=user, entity=entity, kind=Kind.REPORTED)


@transaction.atomic
def undo_latest(user: User) -> ReviewStep:
    """Passes over decisions that have been undone or overruled elsewhere."""
    steps = queue.recent_steps(user).select_for_update(of=["self"]).select_related("entity")
    for step in steps.iterator(chunk_size=10):
        if step.decision_id and step.decision_id != _locked(step.entity).decision_id:
            continue
        if step.decision_id:
            decisions.undo(step.entity, user)
        ReviewStep.objects.filter(pk=step.pk).delete()
        return step
    raise WrongState("There is nothing to undo.")


def _locked(entity: Entity) -> Entity:
    return Entity.objects.select_for_update().only("decision").get(pk=entity.pk)
