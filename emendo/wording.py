"""Compares texts by their words, blind to case, spacing and punctuation that carries no meaning."""

import hashlib
import re
import unicodedata

_LOOKALIKES = str.maketrans("\u2018\u2019\u02bc\u2212", "'''-")
_ABBREVIATION_DOT = re.compile(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)")
_WORD = re.compile(
    r"""
      (?:(?<![\w.])[-.])?\d+(?:[.,:]\d+)*          # 3.5 is not 35, nor -3 the same as 3
    | [^\W\d_]+(?:'[^\W\d_]+)*                     # "we're" is not "were"
    | [^\w\s.,;:!"'()\[\]\-\u00ab\u00bb\u2010-\u201f]  # %, $, ?, + and the like
    """,
    re.VERBOSE,
)


def words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_LOOKALIKES)
    return _WORD.findall(_ABBREVIATION_DOT.sub("", folded))


def fingerprint(text: str) -> str:
    """Equal for texts that are equal once normalised."""
    return hashlib.sha256((" ".join(words(text)) or text.strip()).encode()).hexdigest()[:32]


def is_storable(text: str) -> bool:
    """PostgreSQL cannot hold NUL or half of a surrogate pair."""
    return not re.search("[\0\ud800-\udfff]", text)
