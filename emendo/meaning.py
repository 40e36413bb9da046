"""Decides whether two statements say the same. Similar is not the same: a sentence and its
negation are often above 0.95 cosine, so nothing is discarded, boosted or merged without this."""

import re
from collections.abc import Sequence
from itertools import pairwise

from django.conf import settings

from emendo.encoders.entailment import infer
from emendo.wording import fingerprint, words

# The NLI model reads 512 tokens of a pair, and would miss a difference past them.
_LONGEST_STATEMENT = 900
# It reads English only: a statement needs this share of words with at least this Zipf frequency.
_ENGLISH_SHARE, _KNOWN_WORD = 0.8, 2.5
# No name is as frequent as this.
_COMMON_WORD = 5.5

_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = "half dozen hundred thousand million billion trillion"
CARDINALS = {
    **{word: value for value, word in enumerate(_SMALL_NUMBERS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
}
_NUMBER_WORDS = {
    **{word: str(value) for word, value in CARDINALS.items()},
    **{word: word for word in _SCALES.split()},
}


def same_statements(pairs: Sequence[tuple[str, str]]) -> list[bool]:
    """For each pair: the words are equal, or the numbers agree and each entails the other."""
    distinct = list(dict.fromkeys(pairs))
    equal = {pair for pair in distinct if fingerprint(pair[0]) == fingerprint(pair[1])}
    hopeful = [pair for pair in distinct if pair not in equal and _comparable(*pair)]
    # Most pairs fail in the first direction, which saves the second.
    forward = _entailing(hopeful)
    both = {(first, second) for second, first in _entailing([(b, a) for a, b in forward])}
    return [pair in equal or pair in both for pair in pairs]


def numbers(text: str) -> list[str]:
    return [
        _NUMBER_WORDS.get(word) or re.sub(r",(?=\d{3}\b)", "", word)
        for word in words(text)
        if word in _NUMBER_WORDS or word[-1].isdigit()
    ]


def reads_as_english(text: str) -> bool:
    from wordfreq import zipf_frequency

    ordinary = [word for word in re.findall(r"[^\W\d_]+", text) if not word[0].isupper()]
    known = sum(zipf_frequency(word, "en") >= _KNOWN_WORD for word in ordinary)
    return known >= _ENGLISH_SHARE * len(ordinary)


def _entailing(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [
        pair
        for pair, inference in zip(pairs, infer(pairs), strict=True)
        if inference.entailment > settings.EMENDO_ENTAILMENT_THRESHOLD
    ]


def _comparable(first: str, second: str) -> bool:
    """Rules out the differences that NLI overlooks."""
    return (
        max(len(first), len(second)) <= _LONGEST_STATEMENT
        and numbers(first) == numbers(second)
        and _movements(first) == _movements(second)
        and first.rstrip().endswith("?") == second.rstrip().endswith("?")
        and _names(first) <= set(words(second))
        and _names(second) <= set(words(first))
        and not _opens_with_another_name(first, second)
        and reads_as_english(first)
        and reads_as_english(second)
    )


def _movements(text: str) -> list[str]:
    """NLI equates "rose by 5 percent" with "rose to 5 percent"."""
    units = [word for word in words(text) if word[-1].isalnum()]
    return [word for word, after in pairwise(units) if word in ("to", "from") and numbers(after)]


def _opens_with_another_name(first: str, second: str) -> bool:
    """No capital gives away a name that opens a sentence, and NLI takes Johnson for Johnston."""
    from wordfreq import zipf_frequency

    one, other = words(first), words(second)
    openings = {*one[:1], *other[:1]}
    return one[1:] == other[1:] and all(
        zipf_frequency(word, "en") < _COMMON_WORD for word in openings
    )


def _names(text: str) -> set[str]:
    """Capitalised words inside a sentence. NLI equates a father with his "Jr."."""
    inside = re.findall(r"(?<=[^.!?]\s)(?!I\b)[A-Z]\S*", text)
    return {word for name in inside for word in words(name)}
