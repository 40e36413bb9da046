"""Cues of English grammar. They describe a sentence; what it is worth is left to taste."""

import re

from corrections.kinds import Stance
from extraction.kinds import ClaimType

_DEFINES = (
    r"is defined as|refers to|stands for|is short for|is the term for"
    r"|means(?! (?:that|we|you|it|they|I)\b)"
)
_CLAIM_TYPES = {
    ClaimType.DEFINITION: rf"^(?:\S+ ){{1,5}}(?:{_DEFINES})\b",
    ClaimType.NORMATIVE: r"\b(?:should|shouldn't|must|ought to|(?:we|they) (?:need|have) to)\b",
    ClaimType.CAUSAL: r"\b(?:because|caus(?:es|ed|ing)|due to|(?:leads?|led) to|result(?:s|ed) in"
    r"|as a result|that's why|the reason|driven by)\b",
    ClaimType.FORECAST: r"\b(?:will|won't|\w+'ll|gonna|going to|(?:expected|projected) to)\b",
}
_STANCES = {
    Stance.QUESTIONS: r"\?\W*$|\b(?:I doubt|I wonder|not sure (?:that|if|whether))\b",
    Stance.DISPUTES: r"\b(?:(?:not|isn't|never) (?:true|the case)|no evidence that"
    r"|(?:is|it's|that's) (?:a myth|a lie|false|nonsense))\b",
    Stance.REPORTS: r"\b(?:according to|testimony that|(?<!\bI )(?<!\bwe )"
    r"(?:said|says?|claim(?:s|ed)|(?:told|tells?) \w+|testified|alleged?) that)\b",
}
_LEANS_BACK = re.compile(
    r"^(?:(?:it|they|he|she|his|her|its|their|which|most of them)\b(?!'s (?:a myth|not true))"
    r"|(?:this|that|these|those)\b(?! (?:year|month|week|morning|quarter|summer|winter)\b))",
    re.IGNORECASE,
)
_SMALL_WORD = r"(?:of|and|for|the|an?|all|in|is|it|to)"
# TERM is the term, and the one group is its definition.
_DEFINITIONS = (
    rf"TERM,? (?:(?:which |that )?(?:{_DEFINES})|meaning(?: that)?) ([^.;?]{{8,}})",
    r"TERM, which is ((?:an?|the|when) [^.;?]{8,})",
    r"^(?:an? |the )?TERM (?:is|are) "
    r"((?:when|an? \w+(?: \w+)? (?:that|which|where|of|for)) [^.;?]+)",
    r"^(.{15,}?),? (?:is|are|which is|that's) (?:what's |what we )?"
    r"(?:call|called|known as) (?:an? |the )?TERM(?=[.,;]|$)",
)


def claim_type(sentence: str) -> ClaimType:
    cued = (kind for kind, cue in _CLAIM_TYPES.items() if re.search(cue, sentence, re.IGNORECASE))
    return next(cued, ClaimType.FACTUAL)


def stance(sentence: str) -> Stance:
    cued = (kind for kind, cue in _STANCES.items() if re.search(cue, sentence, re.IGNORECASE))
    return next(cued, Stance.ASSERTS)


def leans_back(sentence: str) -> bool:
    """Whether it opens with a word such as "it" or "this", and needs the sentence before."""
    return bool(_LEANS_BACK.match(sentence))


def is_broken(spoken: str) -> bool:
    """Whether it starts or stops in mid-thought, or starts over."""
    cut_off = spoken[0].islower() or not spoken.rstrip("\"')\u201d").endswith((".", "!", "?"))
    return cut_off or "\u2026" in spoken or "..." in spoken


def definition_of(term: str, sentence: str) -> str:
    """The speaker's own words for what `term` means, if this sentence has them."""
    # With the term masked, the patterns are the same for every term, and are compiled once.
    start = sentence.lower().find(term.lower())
    if start < 0:
        return ""
    masked = f"{sentence[:start]}\0{sentence[start + len(term) :]}"
    for pattern in _DEFINITIONS:
        if found := re.search(pattern.replace("TERM", "\0"), masked, re.IGNORECASE):
            return found[1].strip(" ,")
    return _spelled_out(term, sentence)


def _spelled_out(acronym: str, sentence: str) -> str:
    """As in "information technology, or IT"."""
    letters = acronym.removesuffix("s")
    if not (letters.isalpha() and letters.isupper() and len(letters) > 1):
        return ""
    long = rf"[ -](?:{_SMALL_WORD} )*".join(
        f"(?!{_SMALL_WORD} ){letter}[a-z]+" for letter in letters
    )
    short, link = rf"(?-i:{letters})s?\b", r"(?:,? or |, | \()"
    found = re.search(rf"\b({long}){link}{short}|\b{short}{link}({long})", sentence, re.IGNORECASE)
    return (found[1] or found[2]) if found else ""
