"""What the verifier is given, and what it gives back."""

from dataclasses import dataclass

from corrections.models import Fact
from corrections.models.correction import Basis, Status
from corrections.models.research import Document
from emendo.models import PromptVersion


@dataclass(frozen=True)
class Case:
    query: str
    wrong: str
    correction: str
    # The correction in whole sentences, and those cut into the claims that they make.
    answer: str
    statements: tuple[str, ...]


@dataclass(frozen=True)
class Evidence:
    """A passage of one fact or one document."""

    text: str
    fact: Fact | None = None
    document: Document | None = None
    # It may name the "he" or "the film" of the text. It proves nothing, being often a claim.
    title: str = ""

    @property
    def cited(self) -> str:
        source = f"Fact {self.fact.pk}" if self.fact else f"The document {self.document}"
        return f"{source} says: \u201c{self.text}\u201d"


@dataclass(frozen=True)
class Outcome:
    status: Status
    reasoning: str
    confidence: float = 0.0
    basis: Basis = Basis.NONE
    evidence: tuple[Evidence, ...] = ()
    engine: str = ""
    model: str = ""
    prompts: tuple[PromptVersion, ...] = ()


def uncertain(reasoning: str, *evidence: Evidence) -> Outcome:
    return Outcome(Status.UNCERTAIN, reasoning, evidence=evidence)
