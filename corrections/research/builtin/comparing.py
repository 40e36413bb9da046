"""Checks on the words of a claim and a sentence, for what NLI overlooks or imagines."""

import calendar
import re
from itertools import groupby

from corrections.research.prose import content_terms, share_found
from corrections.search.terms import terms
from emendo.meaning import numbers

_YEAR = re.compile(r"(1[5-9]|20)\d\d")
_NEGATION = re.compile(
    r"\b(?:not|no(?: longer)?|never|neither|nor)\b,? ?|(?<=\bcan)not\b|n['\u2019]t\b", re.IGNORECASE
)
_IRREGULAR = re.compile(r"\b(?:(ca)|wo)n['\u2019]t\b", re.IGNORECASE)
_NAME = re.compile(r"(?<![\w'\u2019-])[A-Z][\w'\u2019]+")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_DAYS = frozenset(terms(" ".join(calendar.day_name)))
# "Sydney is the capital": only one thing can be, so another subject contradicts it.
_SOLE_ROLE = re.compile(r"\b(?:is|was) the\b")
_CHANGES = frozenset(terms("rose rise risen fell fall increase decrease drop grew grow decline"))
# What can be so in one year and otherwise in the next.
_RECURRING = _CHANGES | frozenset(terms("double won lost rate"))
_COMMON_WORD = 4.0


class Subject:
    """What a claim is about."""

    def __init__(self, claim: str) -> None:
        self.claim = claim
        self.numbers = set(numbers(claim))
        ordered = _words(claim)
        self._terms = set(ordered)
        self._names = _names(claim) & self._terms
        self._topic = set() if _SOLE_ROLE.search(claim) else set(ordered[:1])

    def overlap(self, sentence: str) -> float:
        return share_found(self._terms, sentence)

    def words_added_by(self, sentence: str) -> int:
        return len(set(_words(sentence)) - self._terms)

    def has_its_numbers_in(self, sentence: str) -> bool:
        return self.numbers <= set(numbers(sentence))

    def is_named_in(self, sentence: str, around: set[str]) -> bool:
        """`around` holds the terms before the sentence, which may have given a name already."""
        missing = self._names - set(terms(sentence))
        # A sentence with a name of its own is about that one, whoever else the page names.
        if missing and _names(sentence) - self._terms:
            return False
        return len(missing - around) <= len(self._names) // 3

    def is_of_another_time(self, sentence: str) -> bool:
        ours, theirs = (set(filter(_is_year, numbers(text))) for text in (self.claim, sentence))
        dates_a_measure = bool(self.numbers - ours or self._terms & _RECURRING)
        return bool(ours and theirs and dates_a_measure and not ours <= theirs)

    def has_one_word_changed_in(self, sentence: str, around: set[str]) -> bool:
        """As "fell" for "rose", or "born in Hawaii" for "born in Kenya"."""
        missing = self._terms - set(terms(sentence))
        if len(missing) != 1 or missing & self._topic or not self.has_its_numbers_in(sentence):
            return False
        if missing & self._names:
            # Crime can rise in two towns, and Ann Porter is not Ann Weller.
            first_name = _NAME.match(self.claim.removeprefix("The ").partition(" ")[2])
            is_surname = bool(self._topic and first_name and missing & set(terms(first_name[0])))
            return not (self.numbers or self._terms & _RECURRING or is_surname)
        return self.is_named_in(sentence, around)

    def with_numbers_of(self, sentence: str) -> list[str]:
        """The claim, with each amount or year that the sentence may give in place of its own."""
        if _CHANGES.intersection(terms(sentence)) and not _CHANGES & self._terms:
            # "Fell by 2 percent" does not say how much it was.
            return []
        theirs = set(numbers(sentence))
        lost = [each for each in _amounts(self.claim) if not set(numbers(each)) <= theirs]
        new = [each for each in _amounts(sentence) if not set(numbers(each)) <= self.numbers]
        # "3.5 percent, not 12 percent" has both.
        replaced = lost or (_amounts(self.claim) if is_negated(sentence) else [])
        return [
            re.sub(rf"(?<![\d.,]){re.escape(old)}(?!\d)", other, self.claim, count=1)
            for old in replaced[:2]
            for other in new[:2]
            if _is_year(old) == _is_year(other)
            # NLI takes "amended in 2023" for "passed in 2023".
            and (not _is_year(old) or self.overlap(sentence) == 1)
        ]


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(text))


def affirmed(text: str) -> str:
    """Without its negations."""
    regular = _IRREGULAR.sub(lambda found: "can" if found[1] else "will", text)
    return _NEGATION.sub("", regular)


def _words(text: str) -> list[str]:
    return [term for term in content_terms(text) if not numbers(term) and term not in _DAYS]


def _amounts(text: str) -> list[str]:
    """As written, and whole: "90 million"."""
    runs = groupby(_TOKEN.finditer(text), key=lambda token: bool(numbers(token[0])))
    spans = [list(tokens) for is_number, tokens in runs if is_number]
    found = [text[span[0].start() : span[-1].end()] for span in spans]
    return [amount for run in found for amount in run.split(", ")]


def _names(text: str) -> set[str]:
    from wordfreq import zipf_frequency

    return {
        term
        for found in _NAME.finditer(text)
        # Any word has a capital when it opens a sentence.
        if found.start() or zipf_frequency(found[0], "en") < _COMMON_WORD
        for term in _words(found[0])
    }


def _is_year(number: str) -> bool:
    return bool(_YEAR.fullmatch(number))
