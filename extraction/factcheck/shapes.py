"""What the fact-check stages take and give, and what they need of an engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Protocol, Self

from corrections.knowledge.scope import Scope
from corrections.models import Fact
from emendo.errors import EmendoError
from emendo.prompts import Prompt
from extraction.models import Snippet
from extraction.pipeline.shapes import Estimate


@dataclass(frozen=True)
class Case:
    text: str
    context: str = ""
    said_on: date | None = None
    # The speaker's towards the text, where extraction has found it.
    stance: str = ""

    @classmethod
    def of(cls, snippet: Snippet) -> Self:
        return cls(snippet.text, snippet.context, snippet.said_on, snippet.stance)


class Speech(StrEnum):
    CLAIM = "claim"
    OPINION = "opinion"
    OTHER = "other"


@dataclass(frozen=True)
class Result:
    verdict: str
    explanation: str
    categories: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    related: tuple[Fact, ...] = ()


class Detector(Protocol):
    def detect(self, cases: Sequence[Case]) -> Sequence[Speech | EmendoError]:
        """A failure takes the place of its answer."""

    def estimate(self, cases: int) -> Estimate: ...


class Analyser(Protocol):
    def analyse(self, cases: Sequence[Case], scope: Scope) -> Sequence[Result | EmendoError]:
        """A failure takes the place of its result."""

    def estimate(self, cases: int, scope: Scope) -> Estimate: ...


@dataclass(frozen=True)
class Setup:
    engine: str
    model: str
    scope: Scope
    prompts: Mapping[str, Prompt]
    detector: Detector
    analyser: Analyser

    @property
    def deterministic(self) -> bool:
        return not self.prompts

    def estimate(self, cases: int) -> Estimate:
        return self.detector.estimate(cases) + self.analyser.estimate(cases, self.scope)
