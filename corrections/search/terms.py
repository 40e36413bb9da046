"""The words that a search compares: blind to case, accents and endings."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

# Unicode does not take these apart into a letter and a mark.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "\u0131": "i", "\u2019": "'"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+(?:'[^\W\d_]+)?")


def fold(text: str) -> str:
    """In lower case, and without accents."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart))


def terms(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(fold(text))]


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "")
    # A stemmer holds the word that it works on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
