"""Cues of English grammar. They describe a sentence; what it is worth is left to taste."""

import re

from extraction.kinds import ClaimType, Stance

_DEFINES = r"is defined as|refers to|stands for|is short for|is the term for|means(?! that| we| you| it| they)"
_CLAIM_TYPES = {
    ClaimType.DEFINITION: rf"^(?:\S+ ){{1,5}}(?:{_DEFINES})\b",
    ClaimType.NORMATIVE: r"\b(?:should|shouldn't|must|ought to|(?:we|they) (?:need|have) to)\b",
    ClaimType.CAUSAL: r"\b(?:because|caus(?:es|ed|ing)|due to|(?:leads?|led) to|result(?:s|ed) in"
    r"|as a result|that's why|the reason|driven by|thanks to)\b",
    ClaimType.FORECAST: r"\b(?:will|won't|\w+'ll|gonna|going to|(?:expected|projected|likely) to)\b",
}
_STANCES = {
    Stance.QUESTIONS: r"\?\W*$|\b(?:I doubt|I wonder|not sure (?:that|if|whether))\b",
    Stance.DISPUTES: r"\b(?:(?:not|isn't|never) (?:true|the case)|is (?:a myth|a lie|false|nonsense)"
    r"|it's (?:a myth|a lie|false)|no evidence that)\b",
    Stance.REPORTS: r"\b(?:according to|testimony that|(?<!\bI )(?<!\bwe )"
    r"(?:said|says|say|claim(?:s|ed)|told \w+|testified|alleged?) that)\b",
}
_LEANS_BACK = re.compile(
    r"^(?:(?:it|they|he|she|his|her|its|their|which)\b(?!'s (?:a myth|not true))"
    r"|(?:this|that|these|those)\b(?! (?:year|month|week|morning|quarter|summer|winter)\b))",
    re.IGNORECASE,
)
_CALLED = r"(?:called|known as)"


def claim_type(sentence: str) -> ClaimType:
    cued = (kind for kind, cue in _CLAIM_TYPES.items() if re.search(cue, sentence, re.IGNORECASE))
    return next(cued, ClaimType.FACTUAL)


def stance(sentence: str) -> Stance:
    cued = (kind for kind, cue in _STANCES.items() if re.search(cue, sentence, re.IGNORECASE))
    return next(cued, Stance.ASSERTS)


def leans_back(sentence: str) -> bool:
    """Whether it opens with a word such as "it" or "this", and needs the sentence before."""
    return bool(_LEANS_BACK.match(sentence))


def definition_of(term: str, sentence: str) -> str:
    """The speaker's own words for what `term` means, if this sentence has them."""
    named = rf"\b{re.escape(term)}\b"
    after = rf"{named},? (?:(?:which |that )?(?:{_DEFINES})|meaning(?: that)?|which is(?= an? | the | when ))"
    after += r" ([^.;?]{8,})"
    opening = rf"^(?:an? |the )?{named} (?:is|are) ((?:when|where|an? \w+(?: \w+)? (?:that|which|where|of|for)) [^.;?]+)"
    before = rf"^(.{{15,}}?),? (?:is|are|which is|that's) (?:what's |what we )?(?:call|{_CALLED}) (?:an? |the )?{named}"
    for pattern in (after, opening, before):
        if found := re.search(pattern, sentence, re.IGNORECASE):
            return found[1].strip(" ,")
    return _spelled_out(term, sentence)


def _spelled_out(acronym: str, sentence: str) -> str:
    """As in "information technology, or IT"."""
    letters = acronym.removesuffix("s")
    if not (letters.isalpha() and letters.isupper()):
        return ""
    long_form = r"[ -](?:(?:of|and|for|the) )*".join(f"{letter}[a-z]+" for letter in letters)
    short_form = rf"(?-i:{letters})s?\b"
    pattern = rf"\b({long_form})(?:,? or |, | \(| ){short_form}|\b{short_form}(?:,? or |, | \()({long_form})"
    found = re.search(pattern, sentence, re.IGNORECASE)
    return (found[1] or found[2]) if found else ""
