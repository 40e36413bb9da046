"""Words a researched claim so that other ways of putting it will match."""

import re
from collections.abc import Iterator

from corrections.knowledge.content import FactContent
from corrections.research.builtin.statements import GAP, statements
from corrections.research.shapes import Stance
from emendo.encoders.entailment import infer
from emendo.meaning import numbers, reads_as_english
from emendo.wording import words

_RULINGS = {"true": Stance.SUPPORTS, "false": Stance.REFUTES, "misleading": Stance.MISLEADING}
_LEANS_ON_ITS_PAGE = re.compile(r"(?:he|she|it|they|this|these|those|his|her|its|their)\b", re.I)
_FEWEST_WORDS, _LIKELY, _TRIED = 4, 0.5, 3


def as_the_sources_put_it(fact: FactContent) -> FactContent:
    """Speech is wordy, and few other speakers say all that one did. Where a source quotes the claim
    and rules on it, that bare claim is the better one to keep."""
    if not reads_as_english(fact.claim):
        return fact
    quoted = sorted(set(_ruled_claims(fact)), key=lambda claim: (len(claim), claim))[:_TRIED]
    for claim, inference in zip(quoted, infer([(fact.claim, q) for q in quoted]), strict=True):
        if inference.entailment > _LIKELY:
            return fact.model_copy(update={"claim": claim})
    return fact


def _ruled_claims(fact: FactContent) -> Iterator[str]:
    for source in fact.sources:
        for statement in statements(source.excerpt.replace(GAP, " ")):
            claim = statement.core.strip("\"'., ")
            if (
                statement.ruling == _RULINGS.get(fact.verdict or "")
                and _FEWEST_WORDS <= len(words(claim)) < len(words(fact.claim))
                and set(numbers(claim)) <= set(numbers(fact.claim))
                and not (claim.endswith("?") or _LEANS_ON_ITS_PAGE.match(claim))
            ):
                yield f"{claim[0].upper()}{claim[1:]}."
