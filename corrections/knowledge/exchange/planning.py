"""Works out what entries would change, in a fixed number of queries. It writes nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models import Q

from corrections.knowledge.exchange.entries import Entry, qualified_id, substance_of
from corrections.models import Fact
from emendo.wording import fingerprint

Status = Fact.Status


@dataclass
class Plan:
    """Each entry is in one of these, by its index."""

    new: dict[int, Entry] = field(default_factory=dict)
    changed: dict[int, tuple[Entry, Fact]] = field(default_factory=dict)
    # Without a fact, it repeats an earlier entry.
    known: dict[int, Fact | None] = field(default_factory=dict)
    refused: dict[int, str] = field(default_factory=dict)


class Stored:
    """The real facts that any of the entries could be, repeat or contradict."""

    def __init__(self, entries: Sequence[Entry], author: User | None) -> None:
        found = Fact.objects.real().filter(
            Q(fingerprint__in={entry.fingerprint for entry in entries})
            | Q(import_digest__in={entry.digest for entry in entries})
            | Q(author=author, external_id__in={entry.external_id for entry in entries} - {""})
        )
        if any(entry.wordings for entry in entries):
            found = found.prefetch_related("wordings")
        self.facts = list(found.select_related("category").order_by("pk"))
        owner = author.pk if author else None
        self._by_id = {
            f.external_id: f for f in self.facts if f.external_id and f.author_id == owner
        }
        self.by_digest = {} if author else {fact.import_digest: fact for fact in self.facts}
        self._withdrawn = {_ruling(f): f for f in self.facts if f.status == Status.WITHDRAWN}
        self._standing = {_ruling(f) for f in self.facts if f.status == Status.ACTIVE}

    @cached_property
    def _alike(self) -> dict[tuple[str, str], list[Fact]]:
        alike = defaultdict(list)
        for fact in self.facts:
            substance = substance_of(fact)
            for external_id in {"", fact.external_id, qualified_id(fact)}:
                alike[substance, external_id].append(fact)
        return alike

    def match(self, entry: Entry) -> Fact | None:
        """The sender's fact with its external id, or anyone's that says the same."""
        if entry.external_id in self._by_id:
            return self._by_id[entry.external_id]
        twins = self._alike.get((entry.substance, entry.external_id), [])
        return max(twins, key=lambda f: (f.status == entry.status, f.is_open), default=None)

    def as_arriving(self, entry: Entry) -> tuple[str, str]:
        """The status and note of a new fact. Other words do not bring a withdrawn one back."""
        ruling = _ruling(entry)
        earlier = None if ruling in self._standing else self._withdrawn.get(ruling)
        if earlier and entry.status == Status.ACTIVE:
            return Status.DRAFT, f"It repeats fact {earlier.pk}, which was withdrawn."
        return entry.status, entry.note


def plan(entries: dict[int, Entry], stored: Stored) -> Plan:
    result = Plan()
    digests: set[str] = set()
    ids: set[str] = set()
    touched: set[int] = set()
    for index, entry in entries.items():
        if entry.digest in digests:
            result.known[index] = None
        elif entry.external_id and entry.external_id in ids:
            result.refused[index] = "external_id: an earlier row has it too, and says otherwise."
            continue
        elif entry.digest in stored.by_digest:
            result.known[index] = stored.by_digest[entry.digest]
        elif (fact := stored.match(entry)) is None:
            result.new[index] = entry
        elif not fact.is_open or fact.pk in touched or not _differs(entry, fact):
            result.known[index] = fact
        elif would_unsettle(entry, fact):
            result.refused[index] = (
                f"Fact {fact.pk} is active, and a draft cannot replace it. {entry.note}".strip()
            )
            continue
        else:
            result.changed[index] = entry, fact
            touched.add(fact.pk)
        digests.add(entry.digest)
        ids.add(entry.external_id)
    return result


def new_wordings(entry: Entry, fact: Fact) -> dict[str, str]:
    """By fingerprint. One that a person withdrew is not new."""
    if not entry.wordings:
        return {}
    known = {wording.fingerprint for wording in fact.wordings.all()}
    return {key: text for text in entry.wordings if (key := fingerprint(text)) not in known}


def approves(entry: Entry, fact: Fact) -> bool:
    return (entry.status, fact.status) == (Status.ACTIVE, Status.DRAFT)


def retires(entry: Entry, fact: Fact) -> bool:
    """Only an external id says surely which fact is meant."""
    return bool(entry.external_id) and entry.status in (Status.WITHDRAWN, Status.SUPERSEDED)


def _differs(entry: Entry, fact: Fact) -> bool:
    if entry.substance != substance_of(fact) or approves(entry, fact) or retires(entry, fact):
        return True
    return entry.status == fact.status and bool(new_wordings(entry, fact))


def would_unsettle(entry: Entry, fact: Fact) -> bool:
    return (entry.status, fact.status) == (Status.DRAFT, Status.ACTIVE)


def _ruling(said: Entry | Fact) -> tuple[object, ...]:
    return said.fingerprint, said.verdict or "", said.valid_from, said.valid_until
