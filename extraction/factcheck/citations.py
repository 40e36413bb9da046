"""Checks in code that a fact which a model cites can carry the verdict that it gave."""

from collections.abc import Sequence
from enum import StrEnum

from django.conf import settings

from corrections.models import Fact, Verdict
from emendo.encoders.embedding import embed
from emendo.encoders.entailment import infer
from emendo.meaning import numbers, reads_as_english
from emendo.wording import fingerprint
from feedback.taste.encoders import active_encoder


class Relation(StrEnum):
    """What a snippet does, as to one fact."""

    REPEATS_CLAIM = "repeats_claim"
    AGREES_WITH_WHAT_IS_SO = "agrees_with_what_is_so"
    CONTRADICTS_WHAT_IS_SO = "contradicts_what_is_so"
    RELATED = "related"


def carries(text: str, verdict: str, fact: Fact, relation: Relation) -> bool:
    if verdict not in _verdicts(fact, relation):
        return False
    if relation == Relation.REPEATS_CLAIM:
        return _may_agree(text, fact.claim)
    known_true = [fact.claim] if fact.verdict == Verdict.TRUE else []
    truths = [truth for truth in (*known_true, fact.fact) if truth]
    if relation == Relation.AGREES_WITH_WHAT_IS_SO:
        return any(_may_agree(truth, text) for truth in truths)
    return any(_may_conflict(truth, text) for truth in truths)


def _verdicts(fact: Fact, relation: Relation) -> Sequence[str]:
    allowed: dict[Relation, Sequence[str]] = {
        Relation.REPEATS_CLAIM: [fact.verdict],
        Relation.AGREES_WITH_WHAT_IS_SO: [Verdict.TRUE],
        Relation.CONTRADICTS_WHAT_IS_SO: [Verdict.FALSE, Verdict.MISLEADING],
        Relation.RELATED: [],
    }
    return allowed[relation]


def _may_agree(premise: str, statement: str) -> bool:
    if fingerprint(premise) == fingerprint(statement):
        return True
    given, stated = set(numbers(premise)), set(numbers(statement))
    if given and stated and given.isdisjoint(stated):
        return False
    return not _readable(premise, statement) or (
        _same_subject(premise, statement)
        and infer([(premise, statement)])[0].contradiction < settings.EMENDO_CITED_MAX_CONFLICT
    )


def _may_conflict(truth: str, statement: str) -> bool:
    if fingerprint(truth) == fingerprint(statement):
        return False
    return not _readable(truth, statement) or (
        _same_subject(truth, statement)
        and infer([(truth, statement)])[0].entailment < settings.EMENDO_CITED_MAX_CONFLICT
    )


def _readable(*texts: str) -> bool:
    """The small models read English only. Beyond it, the language model's reading stands."""
    return all(map(reads_as_english, texts))


def _same_subject(first: str, second: str) -> bool:
    one, other = embed([first, second], active_encoder().name)
    return bool(one @ other >= settings.EMENDO_CITED_MIN_SIMILARITY)
