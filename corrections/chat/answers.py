"""An answer, what it cites, and how it is put to the caller."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from corrections.models import Correction, Fact, Turn
from corrections.models.correction import Basis
from emendo.llm import BUILTIN
from emendo.models import PromptVersion

NOT_KNOWN = "I don't know: no verified fact or correction answers that."
MODEL_WORD = "This was verified on a model's word alone, and no moderator has confirmed it."
UNCITED = "No verified fact or correction backs this: it is the model's own answer."


@dataclass(frozen=True)
class Answer:
    # Empty if the answer is not known.
    text: str = ""
    facts: Sequence[Fact] = ()
    corrections: Sequence[Correction] = ()
    engine: str = BUILTIN
    model: str = ""
    prompt: PromptVersion | None = None

    @property
    def citations(self) -> list[dict[str, Any]]:
        return [*map(_cite_correction, self.corrections), *map(_cite_fact, self.facts)]

    @property
    def caveat(self) -> str:
        if any(each.basis == Basis.MODEL for each in self.corrections):
            return MODEL_WORD
        return UNCITED if self.text and not (self.facts or self.corrections) else ""


class Answerer(Protocol):
    def answer(self, query: str, history: Sequence[Turn]) -> Answer:
        """For a question that no learned correction answers outright."""


def _cite_fact(fact: Fact) -> dict[str, Any]:
    return {"kind": "fact", "id": fact.pk, "urls": _urls(fact)}


def _cite_correction(correction: Correction) -> dict[str, Any]:
    urls: list[str] = []
    # After a ruling, the grounds may be the very ones that the moderator overruled.
    if correction.basis == Basis.EVIDENCE:
        for ground in correction.grounds.select_related("fact", "document"):
            urls += [ground.document.url] if ground.document else _urls(ground.fact)
    cited = {"kind": "correction", "id": correction.pk, "basis": correction.basis}
    return cited | {"urls": list(dict.fromkeys(urls))}


def _urls(fact: Fact | None) -> list[str]:
    return [source["url"] for source in fact.sources] if fact else []
