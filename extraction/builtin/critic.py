"""Checks claims against their quotes by NLI, and names by recognising them afresh."""

from collections import Counter
from collections.abc import Sequence

from django.conf import settings

from emendo.encoders.entailment import infer
from emendo.encoders.names import find_names
from emendo.meaning import numbers
from emendo.wording import words
from extraction.builtin.names import TYPES
from extraction.kinds import EntityType, Stance
from extraction.pipeline.shapes import Case, Estimate, Opinion
from extraction.speech import tidy

# Out of its own sentence, whose context may be what misled the extractor.
_FRAMES = ("They talked about {} again.", "{} said so.", "It came from {} last year.")
_PLACE = "LOC"


class BuiltinCritic:
    def judge(self, cases: Sequence[Case]) -> list[Opinion]:
        return [self._judge(case) for case in cases]

    def estimate(self, cases: int) -> Estimate:
        return Estimate()

    def _judge(self, case: Case) -> Opinion:
        if case.entity_type == EntityType.CLAIM:
            return _judge_claim(case)
        if case.entity_type in TYPES.values():
            return _judge_name(case)
        if set(words(case.text)) & {
            word.rstrip("s") + end for word in words(case.context) for end in ("", "s")
        }:
            return Opinion("approve", "The term is used in the passage.", 1)
        return Opinion("flag", "The term is not used in the passage.", 1)


def _judge_claim(case: Case) -> Opinion:
    quote = tidy(case.quote)
    if words(quote) == words(case.text):
        return Opinion("approve", "It is the speaker's own sentence.", 1)
    if unsaid := set(numbers(case.text)) - set(numbers(case.context)):
        return Opinion("flag", f"The passage does not have the number {min(unsaid)}.", 1)
    [inference] = infer([(quote, case.text)])
    if inference.entailment >= settings.EMENDO_CRITIC_SUPPORT:
        return Opinion("approve", "Its quote supports it.", inference.entailment)
    if case.stance == Stance.DISPUTES and inference.contradiction >= settings.EMENDO_CRITIC_SUPPORT:
        return Opinion("approve", "Its quote disputes it, as recorded.", inference.contradiction)
    return Opinion("flag", "Its quote does not support it.", 1 - inference.entailment)


def _judge_name(case: Case) -> Opinion:
    votes = Counter[str]()
    sentences = [frame.format(case.text) for frame in _FRAMES]
    for found in find_names(sentences):
        if found:
            name = max(found, key=lambda each: each.end - each.start)
            votes.update({name.label: name.confidence / len(_FRAMES)})  # type: ignore[dict-item]
    label, confidence = votes.most_common(1)[0] if votes else ("", 0.0)
    if confidence < 0.5:
        what = "a role" if case.entity_type == EntityType.PERSON else "a common noun"
        return Opinion("flag", f"It reads as {what}, not a name.", 1 - confidence)
    if label not in TYPES:
        what = "a place" if label == _PLACE else "something else"
        return Opinion("flag", f"It reads as the name of {what}.", confidence)
    explanation = f"It reads as the name of {'a person' if label == 'PER' else 'an organization'}."
    verdict = "approve" if TYPES[label] == case.entity_type else "override"
    return Opinion(verdict, explanation, confidence, TYPES[label])
