"""The built-in engine's question: does this statement assert the claim of a known fact?"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from corrections.knowledge import retrieval
from corrections.knowledge.scope import LIVE, Scope
from corrections.knowledge.stance import Stance, stance_of
from corrections.models import Fact
from corrections.search.cleaning import plain
from emendo.encoders.entailment import infer
from emendo.meaning import numbers, reads_as_english
from emendo.wording import fingerprint


@dataclass(frozen=True)
class Statement:
    text: str
    said_on: date | None = None


@dataclass(frozen=True)
class Match:
    """`fact` is set only when the statement asserts its claim. `reason` is for a moderator."""

    fact: Fact | None
    related: tuple[Fact, ...]
    reason: str


def match(statements: Sequence[Statement], scope: Scope = LIVE) -> list[Match]:
    found = retrieval.search([each.text for each in statements], scope=scope)
    return [_judge(each, hits) for each, hits in zip(statements, found, strict=True)]


def _judge(statement: Statement, hits: list[retrieval.Hit]) -> Match:
    near = [hit for hit in hits if hit.similarity >= 0.5]
    related = tuple(hit.fact for hit in near)
    same = [h.fact for h in near if h.fact.holds_on(statement.said_on) and _says(statement.text, h)]
    if len({fact.verdict for fact in same}) != 1:
        return Match(None, related, "It does not assert the claim of a verified fact.")
    others = tuple(fact for fact in related if fact != same[0])
    return Match(same[0], others, f"It asserts the claim of fact {same[0].pk}.")


def _says(text: str, hit: retrieval.Hit) -> bool:
    said, claim = plain(text), plain(hit.wording)
    return fingerprint(said) == fingerprint(claim) or (
        stance_of(text) == Stance.ASSERTS
        and reads_as_english(said)
        and numbers(said) == numbers(claim)
        and infer([(said, claim)])[0].entailment > 0.9
    )
