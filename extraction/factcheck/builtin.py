"""The built-in engine gives a verdict only to a snippet that asserts a known fact's claim."""

import re
from collections.abc import Sequence

from corrections.claims import matching
from corrections.knowledge.scope import Scope
from emendo.meaning import numbers
from extraction.builtin.vocabulary import WORD, is_function_word
from extraction.factcheck.rules import verdict_of
from extraction.factcheck.shapes import Case, Result, Speech
from extraction.models import Analysis
from extraction.pipeline.shapes import Estimate

# Not "I think" or "I believe": many a factual claim is softened with those.
_PREFERENCE = re.compile(
    r"\bI (?:really |just |do |don't |do not )?(?:love|like|hate|prefer|adore|enjoy|hope|wish)\b"
    r"|\bmy favou?rite\b|\bin my (?:humble |personal )?opinion\b"
    r"|\b(?:is|are) (?:so |really |just |the )?(?:best|worst|beautiful|ugly|boring|delicious"
    r"|wonderful|awful|terrible|overrated)\b",
    re.IGNORECASE,
)


class BuiltinDetector:
    def detect(self, cases: Sequence[Case]) -> list[Speech]:
        return [_speech(case.text.replace("\u2019", "'")) for case in cases]

    def estimate(self, cases: int) -> Estimate:
        return Estimate()


class BuiltinAnalyser:
    def analyse(self, cases: Sequence[Case], scope: Scope) -> list[Result]:
        statements = [matching.Statement(case.text, case.said_on) for case in cases]
        return [
            verdict_of(match.fact, match.related)
            if match.fact
            else Result(Analysis.Verdict.UNVERIFIED, match.reason, related=match.related)
            for match in matching.match(statements, scope)
        ]

    def estimate(self, cases: int, scope: Scope) -> Estimate:
        return Estimate()


def _speech(text: str) -> Speech:
    if numbers(text):
        return Speech.CLAIM
    if _PREFERENCE.search(text):
        return Speech.OPINION
    found = WORD.findall(text)
    return Speech.OTHER if all(map(is_function_word, found)) else Speech.CLAIM
