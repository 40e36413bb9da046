"""What the verifier is given, and what it gives back."""

from dataclasses import dataclass

from corrections.models import Document, Fact
from corrections.models.correction import Basis, Status
from emendo.models import PromptVersion


@dataclass(frozen=True)
class Case:
    query: str
    wrong: str
    correction: str
    # The correction in whole sentences, and those cut into the claims that they make.
    answer: str
    statements: tuple[str, ...]
    # What the chat would say: the whole sentences if they read well, else the caller's words.
    served: str


@dataclass(frozen=True)
class Evidence:
    """A passage of one fact or one document."""

    text: str
    fact: Fact | None = None
    document: Document | None = None
    # The document's title, and the "she" or "the film" by which the text refers to it.
    alias: tuple[str, str] | None = None

    def in_its_words(self, statement: str) -> str:
        """The title itself stays out of the evidence: it is often the claim to be refuted."""
        return statement.replace(*self.alias) if self.alias else statement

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
    # A true statement is verified whatever was asked, but is not learned as the answer to it.
    answers_question: bool = True
    engine: str = ""
    model: str = ""
    prompts: tuple[PromptVersion, ...] = ()


def uncertain(reasoning: str, *evidence: Evidence) -> Outcome:
    return Outcome(Status.UNCERTAIN, reasoning, evidence=evidence)
