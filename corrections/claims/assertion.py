"""Whether a statement asserts the claim of a fact that a search found for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings

from corrections.claims.discrepancies import (
    discrepancy,
    is_rewording,
    may_deny_the_opposite,
    negates,
)
from corrections.claims.stance import carriers, stance_of
from corrections.kinds import Stance
from corrections.search.cleaning import is_post, plain, prose
from emendo.encoders.entailment import Inference, infer
from emendo.meaning import reads_as_english
from emendo.wording import fingerprint

# The NLI model reads 512 tokens of a pair, and would miss a difference past them.
_LONGEST = 900
_NO_CONTRADICTION = 0.01
_ONLY_ENGLISH = re.compile(r"\b(?:the|not|it|that|this|you|they|is|are)\b|'(?:m|re)\b", re.I)
_STANDS_BACK = {
    Stance.QUESTIONS: "It asks about or supposes the claim of {fact}, and does not make it.",
    Stance.REPORTS: "It gives the claim of {fact} as someone else's.",
    Stance.DISPUTES: "It disputes the claim of {fact}.",
}
_NOT_ENGLISH = "It is near {fact}, but the built-in engine compares meanings in English only."
_TOO_LONG = "It is near {fact}, but too long for the built-in engine to compare."
_CONTRADICTS = "It is near {fact}, but says otherwise."
ONLY_NEAR = "It is near {fact}, but does not clearly make the same claim."


@dataclass(frozen=True)
class Pair:
    text: str
    claim: str
    stands_out: bool


@dataclass(frozen=True)
class Finding:
    """`reason` has "{fact}" where the fact is to be named."""

    asserts: bool
    reason: str


def examine(pairs: Sequence[Pair]) -> list[Finding]:
    """Rules come first, and the model reads only what they leave open."""
    by_rule = {pair: _by_rule(pair) for pair in pairs}
    unsettled = [pair for pair, finding in by_rule.items() if finding is None]
    inferences = dict(zip(unsettled, infer([_read(pair) for pair in unsettled]), strict=True))
    return [by_rule[pair] or _by_meaning(pair, inferences[pair]) for pair in pairs]


def is_english(text: str) -> bool:
    words = prose(text).split()
    # One rare word, as in "That is untruthful", would otherwise be enough to fail a short text.
    if _ONLY_ENGLISH.search(text) and words:
        words.remove(max(words, key=len))
    return reads_as_english(" ".join(words))


def _read(pair: Pair) -> tuple[str, str]:
    said, claim = plain(pair.text), plain(pair.claim)
    return " ".join(carriers(said, claim)) if len(said) > _LONGEST else said, claim


def _by_rule(pair: Pair) -> Finding | None:
    said, claim = _read(pair)
    if fingerprint(plain(pair.text)) == fingerprint(claim):
        return Finding(True, "It has the words of the claim of {fact}.")
    if not (is_english(pair.text) and is_english(pair.claim)):
        return Finding(False, _NOT_ENGLISH)
    if reason := _STANDS_BACK.get(stance_of(pair.text, pair.claim)):
        return Finding(False, reason)
    if max(len(said), len(claim)) > _LONGEST:
        return Finding(False, _TOO_LONG)
    if difference := discrepancy(said, claim):
        return Finding(False, f"It is near {{fact}}, but {difference}.")
    return None


def _by_meaning(pair: Pair, inference: Inference) -> Finding:
    if inference.entailment > _entailment_needed(pair):
        return Finding(True, "It says the same as the claim of {fact}.")
    if _contradicts(pair, inference):
        return Finding(False, _CONTRADICTS)
    if pair.stands_out:
        return Finding(True, "It makes the claim of {fact} in other words.")
    return Finding(False, ONLY_NEAR)


def _entailment_needed(pair: Pair) -> float:
    # "Not glad" is short of "sad" in logic, so the model hesitates. In speech they are the same.
    if may_deny_the_opposite(*_read(pair)):
        return float(settings.EMENDO_MATCH_OPPOSITE_ENTAILMENT)
    return float(settings.EMENDO_MATCH_ENTAILMENT)


def _contradicts(pair: Pair, inference: Inference) -> bool:
    said, claim = _read(pair)
    is_negated = negates(said, claim) or negates(claim, said)
    if not is_post(pair.text) or is_rewording(said, claim):
        return is_negated or inference.contradiction > settings.EMENDO_MATCH_CONTRADICTION
    # In a post's asides and second thoughts, both a "not" and the model raise false alarms.
    limit = _NO_CONTRADICTION if is_negated else settings.EMENDO_MATCH_POST_CONTRADICTION
    return bool(inference.contradiction > limit)
