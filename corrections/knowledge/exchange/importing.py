"""Takes in facts from outside. The same fact twice changes nothing."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from corrections.knowledge import changes, facts, retrieval
from corrections.knowledge.conflicts import dates_overlap
from corrections.knowledge.exchange import bulk, planning
from corrections.knowledge.exchange.entries import Entry, entry_of, substance_of
from corrections.knowledge.exchange.planning import Plan, Stored
from corrections.models import Fact
from emendo.errors import EmendoError, InvalidInput, WrongState
from emendo.transfers import Imported, ImportOptions

Status = Fact.Status


def import_rows(rows: list[dict[str, Any]], options: ImportOptions) -> Imported:
    """Whoever imports a fact approves it."""
    entries, refused = {}, {}
    for index, row in enumerate(rows):
        try:
            entries[index] = entry_of(row)
        except InvalidInput as error:
            refused[index] = str(error)
    with transaction.atomic():
        if not options.dry_run:
            changes.lock()
        stored = Stored(list(entries.values()), author=None)
        plan = planning.plan(entries, stored)
        remarks = list(_remarks(plan, entries, stored))
        if not options.dry_run:
            bulk.carry_out(plan, entries, stored, options.user)
    if options.wait and not options.dry_run:
        try:
            retrieval.catch_up()
        except EmendoError as error:
            raise EmendoError(f"The facts are stored, but not searchable yet. {error}") from error
    refused |= plan.refused
    return Imported(len(plan.new), len(plan.known), refused, remarks, len(plan.changed))


@transaction.atomic
def submit(data: Any, moderator: User) -> Fact:
    """A moderator's fact is active at once, unless it is sent as a draft."""
    entry = entry_of(data)
    if entry.status not in (Status.DRAFT, Status.ACTIVE):
        raise InvalidInput("status: must be active or draft.")
    changes.lock()
    fact = Stored([entry], moderator).match(entry)
    if fact is None:
        fact = facts.draft(entry, Fact.Provenance.API, moderator, note=entry.note)
    elif not fact.is_open:
        raise WrongState(f"This is fact {fact.pk}, which is {fact.status}.")
    elif entry.substance != substance_of(fact):
        if planning.would_unsettle(entry, fact):
            raise WrongState(f"Fact {fact.pk} is active, and a draft cannot replace it.")
        fact = facts.revise(fact, entry, moderator)
    if not planning.would_unsettle(entry, fact):
        for text in planning.new_wordings(entry, fact).values():
            facts.add_wording(fact, text, moderator)
    return facts.approve(fact, moderator) if planning.approves(entry, fact) else fact


def _remarks(plan: Plan, entries: dict[int, Entry], stored: Stored) -> Iterator[str]:
    arriving = [(entry, stored.as_arriving(entry)[0]) for entry in plan.new.values()]
    if drafts := sum(status == Status.DRAFT for _, status in arriving):
        yield f"Drafts that wait for a person's approval: {drafts}."
    if closed := sum(
        bool(fact and not fact.is_open and entries[index].status == Status.ACTIVE)
        for index, fact in plan.known.items()
    ):
        yield f"Withdrawn or superseded here, and left so: {closed}."
    repeats, contradictions = _clashes(
        [e for e, status in arriving if status == Status.ACTIVE], stored
    )
    if repeats:
        yield f"With the same claim and verdict as another fact: {repeats}."
    if contradictions:
        yield (
            f"With the same claim as another fact, but another verdict: {len(contradictions)}, "
            f"such as {contradictions[0].claim[:100]!r}."
        )


def _clashes(entries: list[Entry], stored: Stored) -> tuple[int, list[Entry]]:
    """By equal words only: the models would take hours over a large file."""
    # For each claim, one fact of each verdict and period.
    rulings: dict[str, dict[object, Entry | Fact]] = defaultdict(dict)

    def remember(said: Entry | Fact) -> None:
        rulings[said.fingerprint][said.verdict, said.valid_from, said.valid_until] = said

    for fact in stored.facts:
        if fact.status == Status.ACTIVE:
            remember(fact)
    repeats, contradictions = 0, []
    for entry in entries:
        others = rulings[entry.fingerprint].values()
        verdicts = {other.verdict for other in others if dates_overlap(entry, other)}
        if verdicts - {entry.verdict}:
            contradictions.append(entry)
        elif verdicts:
            repeats += 1
        remember(entry)
    return repeats, contradictions
