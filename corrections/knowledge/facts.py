"""Every change to a fact. None counts as evidence until a person approves it with a source."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from corrections.knowledge import changes
from corrections.knowledge.content import FactContent
from corrections.models import Category, Fact, FactEvent, Wording
from emendo.errors import InvalidInput, WrongState
from emendo.wording import fingerprint

Kind, Status = FactEvent.Kind, Fact.Status


@transaction.atomic
def draft(
    content: FactContent,
    provenance: str,
    author: User | None,
    *,
    note: str = "",
    sample: bool = False,
) -> Fact:
    changes.lock()
    fact = Fact(provenance=provenance, author=author, note=note, is_sample=sample)
    _take(fact, content)
    fact.save()
    changes.record([fact], Kind.DRAFTED, author, note)
    return fact


@transaction.atomic
def approve(fact: Fact, approver: User | None, supersedes: Sequence[Fact] = ()) -> Fact:
    """Without an approver, it is the operator who imports it."""
    fact = _locked(fact, Status.DRAFT, Status.WITHDRAWN)
    _require_evidence(fact)
    fact.status, fact.note = Status.ACTIVE, ""
    fact.approver, fact.approved_at = approver, timezone.now()
    fact.save()
    changes.record([fact], Kind.APPROVED, approver)
    for older in supersedes:
        supersede(older, fact, approver)
    return fact


@transaction.atomic
def revise(fact: Fact, content: FactContent, user: User | None, note: str = "") -> Fact:
    fact = _locked(fact, Status.DRAFT, Status.ACTIVE)
    _take(fact, content)
    if fact.status == Status.ACTIVE:
        _require_evidence(fact)
    fact.save()
    changes.record([fact], Kind.REVISED, user, note)
    return fact


@transaction.atomic
def supersede(older: Fact, newer: Fact, user: User | None) -> None:
    older, newer = _locked(older, Status.ACTIVE), _locked(newer, Status.ACTIVE)
    if older == newer or older.is_sample != newer.is_sample:
        raise InvalidInput(f"Fact {newer.pk} cannot supersede fact {older.pk}.")
    older.status, older.superseded_by = Status.SUPERSEDED, newer
    older.save()
    changes.record([older], Kind.SUPERSEDED, user, f"By fact {newer.pk}.")


@transaction.atomic
def withdraw(fact: Fact, user: User | None, note: str = "", *, reinstate: bool = False) -> Fact:
    """With `reinstate`, what it superseded holds again, or passes to the fact that followed it."""
    fact = _locked(fact, Status.DRAFT, Status.ACTIVE, Status.SUPERSEDED)
    successor, fact.status, fact.superseded_by = fact.superseded_by, Status.WITHDRAWN, None
    fact.save()
    changes.record([fact], Kind.WITHDRAWN, user, note)
    for older in fact.supersedes.all() if reinstate else ():
        older.superseded_by = successor
        older.status = Status.SUPERSEDED if successor else Status.ACTIVE
        older.save()
        if not successor:
            changes.record([older], Kind.REINSTATED, user, f"Fact {fact.pk} was withdrawn.")
    return fact


@transaction.atomic
def add_wording(fact: Fact, text: str, user: User | None) -> Wording:
    fact = _locked(fact, Status.DRAFT, Status.ACTIVE)
    wording, is_new = fact.wordings.get_or_create(
        fingerprint=fingerprint(text), withdrawn_at=None, defaults={"text": text}
    )
    if is_new:
        fact.save(update_fields=["updated_at"])
        changes.record([fact], Kind.REWORDED, user, f"Added: {text}")
    return wording


@transaction.atomic
def withdraw_wording(wording: Wording, user: User | None) -> None:
    changes.lock()
    if Wording.objects.filter(pk=wording.pk, withdrawn_at=None).update(withdrawn_at=timezone.now()):
        wording.fact.save(update_fields=["updated_at"])
        changes.record([wording.fact], Kind.REWORDED, user, f"Withdrawn: {wording.text}")


def _locked(fact: Fact, *allowed: str) -> Fact:
    changes.lock()
    fact = Fact.objects.get(pk=fact.pk)
    if fact.status not in allowed:
        raise WrongState(f"Fact {fact.pk} is {fact.status}.")
    return fact


def _take(fact: Fact, content: FactContent) -> None:
    fact.claim, fact.verdict, fact.fact = content.claim, content.verdict or "", content.fact
    fact.sources = [source.model_dump(exclude_defaults=True) for source in content.sources]
    fact.valid_from, fact.valid_until = content.valid_from, content.valid_until
    fact.external_id = content.external_id
    fact.category = None
    if content.category:
        fact.category, _ = Category.objects.get_or_create(
            name__iexact=content.category, defaults={"name": content.category}
        )


def _require_evidence(fact: Fact) -> None:
    if not fact.verdict:
        raise InvalidInput("A fact needs a verdict: true, false or misleading.")
    if not fact.sources:
        raise InvalidInput("A fact needs at least one source.")
