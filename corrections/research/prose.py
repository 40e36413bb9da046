"""The sentences of a page, and the words in them that carry meaning."""

import re
import textwrap

import sentencex  # type: ignore[import-untyped]

from corrections.search.terms import terms

_LONGEST_SENTENCE = 700
# A line that stops in mid-sentence was wrapped, as in text copied from a PDF.
_WRAPPED = re.compile(r"(?<=[a-z,])[ \t]?\n[ \t]*(?=[a-z\d])")
# A label on a line of its own belongs to the next line.
_AFTER_LABEL = re.compile(
    r"^((?:(?:the |our )?(?:claim|rating|verdict|ruling)|what was claimed):?|myth:)[ \t]*\n+",
    re.IGNORECASE | re.MULTILINE,
)
_BEFORE_LABEL = re.compile(r"(?<=[.!?\"\u201d]) (?=(?:Our )?(?i:rating|verdict|ruling|claim):)")
_FUNCTION_WORDS = frozenset(
    terms(
        "a an the this that these those it its he she his her him they them their we our us you "
        "your i my me who whom whose which what there here is are was were be been being am has "
        "have had having do does did will would shall should can could may might must of in on at "
        "by for with from to into onto as about and or but so if then than also just very really "
        "actually indeed fact any some such not no never nor cannot can't don't doesn't didn't "
        "isn't aren't wasn't weren't hasn't haven't hadn't won't percent per cent"
    )
)


def sentences(text: str) -> list[str]:
    lines = _BEFORE_LABEL.sub("\n", _WRAPPED.sub(" ", _AFTER_LABEL.sub(r"\1 ", text))).splitlines()
    return [
        piece
        for line in lines
        if line.strip()
        for sentence in sentencex.segment("en", " ".join(line.split()))
        for piece in textwrap.wrap(sentence, _LONGEST_SENTENCE, break_on_hyphens=False)
    ]


def content_terms(text: str) -> list[str]:
    """In the order in which they first come."""
    return [term for term in dict.fromkeys(terms(text)) if term not in _FUNCTION_WORDS]


def share_found(wanted: set[str], text: str) -> float:
    return len(wanted.intersection(terms(text))) / len(wanted) if wanted else 0
