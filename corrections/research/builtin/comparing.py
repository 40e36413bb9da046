"""Checks on the words of a claim and a sentence, for what NLI overlooks or imagines.

NLI calls a third of irrelevant sentences a contradiction, so its word is taken only for two
texts that these checks show to be about the same thing.
"""

import re

from django.conf import settings

from corrections.research.prose import content_terms, share_found
from corrections.search.terms import terms
from emendo.meaning import numbers

_YEAR = re.compile(r"(1[5-9]|20)\d\d")
_NEGATION = re.compile(r"\b(?:not|no|never|none|neither|nor|cannot)\b|n['\u2019]t\b", re.IGNORECASE)
_NAME = re.compile(r"(?<![\w'\u2019])[A-Z][\w'\u2019]+")
# "Sydney is the capital": only one thing can be, so another subject contradicts it.
_SOLE_ROLE = re.compile(r"\b(?:is|was) the\b")
# What can be so in one year and otherwise in the next.
_RECURRING = frozenset(
    terms("rose rise risen fell fall increase decrease drop grew grow decline double won lost rate")
)
_COMMON_WORD = 4.0


class Subject:
    """What a claim is about."""

    def __init__(self, claim: str) -> None:
        self.claim = claim
        self.numbers = set(numbers(claim))
        ordered = [term for term in content_terms(claim) if not numbers(term)]
        self._terms = set(ordered)
        self._names = _names(claim) & self._terms
        self._topic = set(ordered[:1]) if not _SOLE_ROLE.search(claim) else set()

    def overlap(self, sentence: str) -> float:
        return share_found(self._terms, sentence)

    def is_restated_by(self, sentence: str, page: set[str]) -> bool:
        """`page` holds the terms around the sentence, which may leave a name to a pronoun."""
        return (
            self.overlap(sentence) >= settings.EMENDO_RESEARCH_SUBJECT_WORDS
            and self.numbers <= set(numbers(sentence))
            and not self._missing_names(sentence, page)
        )

    def is_denied_as_in(self, sentence: str) -> bool:
        return bool(_NEGATION.search(sentence)) == bool(_NEGATION.search(self.claim))

    def can_be_contradicted_by(self, sentence: str, page: set[str]) -> bool:
        found, missing = set(terms(sentence)), self._missing_names(sentence, page)
        if self._is_of_another_time(sentence) or not self._topic <= found | page:
            return False
        if missing:
            # Another place or person in the claim's own words: "born in Hawaii" for "in Kenya".
            return (
                len(missing) == 1 and self._terms - missing <= found and not missing & self._topic
            )
        return self.overlap(sentence) >= settings.EMENDO_RESEARCH_SUBJECT_WORDS and (
            not self.is_denied_as_in(sentence)
            or self.has_another_number_in(sentence)
            # Else a word must have given way to another, as "rose" to "fell".
            or (not self.numbers - set(numbers(sentence)) and len(self._terms - found) == 1)
        )

    def has_another_number_in(self, sentence: str) -> bool:
        """A year for a year, or an amount for an amount."""
        theirs = set(numbers(sentence))
        lost, new = self.numbers - theirs, theirs - self.numbers
        return bool({_is_year(each) for each in lost} & {_is_year(each) for each in new})

    def _missing_names(self, sentence: str, page: set[str]) -> set[str]:
        missing = self._names - set(terms(sentence))
        # A sentence with a name of its own is about that one, whoever else the page names.
        return missing if _names(sentence) - self._terms else missing - page

    def _is_of_another_time(self, sentence: str) -> bool:
        ours, theirs = (set(filter(_is_year, numbers(text))) for text in (self.claim, sentence))
        dates_a_measure = bool(self.numbers - ours or self._terms & _RECURRING)
        return bool(ours and theirs and dates_a_measure and not ours <= theirs)


def _names(text: str) -> set[str]:
    from wordfreq import zipf_frequency

    return {
        term
        for found in _NAME.finditer(text)
        # Any word has a capital when it opens a sentence.
        if found.start() or zipf_frequency(found[0], "en") < _COMMON_WORD
        for term in content_terms(found[0])
    }


def _is_year(number: str) -> bool:
    return bool(_YEAR.fullmatch(number))
