"""Whether a text puts its claim forward. NLI cannot tell: "No, X is a lie" entails X."""

import re

from corrections.claims import stance_cues as cues
from corrections.kinds import Stance
from corrections.search.cleaning import is_post, plain, sentences
from corrections.search.terms import coverage, fold

# A sentence carries the claim if it has this share of what the best sentence has of it.
_CARRIES = 0.8
# A post spreads its claim over several sentences, and often adds a rhetorical question.
_CARRIES_IN_POST = 0.5


def stance_of(text: str, claim: str = "") -> Stance:
    """Give the claim where it is known. Its own words then count for nothing, so that "She said
    that it is a hoax" asserts the claim "She called it a hoax"."""
    whole, own = fold(plain(text)), fold(plain(claim))
    carrying = [fold(each) for each in carriers(plain(text), plain(claim or text))]
    share = _CARRIES_IN_POST if is_post(text) else _CARRIES
    telling = [fold(each) for each in carriers(plain(text), plain(claim or text), share)]

    def adds(cue: re.Pattern[str], part: str) -> bool:
        return len(cue.findall(part)) > len(cue.findall(own))

    def all_add(cue: re.Pattern[str]) -> bool:
        return all(adds(cue, sentence) for sentence in carrying)

    is_scornful = any(map(cues.SCORN.search, carrying)) and (claim or cues.REFUSAL.match(whole))
    claim_is_scornful = cues.SCORN.search(own) or cues.DENIAL.search(own)
    if adds(cues.DOUBT, whole):
        return Stance.QUESTIONS
    if adds(cues.DENIAL, whole) or (is_scornful and not claim_is_scornful):
        return Stance.DISPUTES
    if all(adds(cues.QUESTION, _without_afterthought(each, own or whole)) for each in telling):
        return Stance.QUESTIONS
    if all_add(cues.HEARSAY) or (all_add(cues.ATTRIBUTION) and all_add(cues.SPEECH)):
        return Stance.REPORTS
    return Stance.ASSERTS


def carriers(text: str, claim: str, least: float = _CARRIES) -> list[str]:
    """The sentences that hold most of the claim."""
    shares = {sentence: coverage(claim, by=sentence) for sentence in sentences(text)}
    best = max(shares.values())
    return [sentence for sentence, share in shares.items() if share >= least * best]


def _without_afterthought(sentence: str, claim: str) -> str:
    """In "He took millions, so where is the outrage?" the claim is not what is asked."""
    before = cues.AFTERTHOUGHT.split(sentence)[0]
    is_enough = coverage(claim, by=before) >= _CARRIES * coverage(claim, by=sentence)
    return before if is_enough else sentence
