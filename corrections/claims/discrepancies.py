"""The small differences that make another claim, and that similarity and NLI both overlook."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations

from corrections.claims.quantities import Quantity, quantities
from corrections.search.cleaning import sentences
from corrections.search.terms import content_terms, coverage, terms, weigh

_CAPITALISED = re.compile(r"(^|[.!?:]\W+)?\b([^\W\d_a-z][^\W\d_]*)")
# A word that opens a sentence is taken for a name only if it weighs this much.
_NAME_WEIGHT = 2.6
_NEGATED = re.compile(
    r"(?:\b(?:not(?! only| just)|no|never|nobody|cannot)|n't)\b(?=((?: [\w'-]+){1,3}))", re.I
)
# What stands on either side of these may change places.
_SYMMETRIC = frozenset(terms("and or with in on at is was are were met married vs versus"))
_OPPOSITE = re.compile(r"\b(?:(?:un|in|im(?!migra)|il|ir|non-?|dis)(\w{4,})|(\w{4,})less)\b", re.I)
_ARTICLES = frozenset(("the", "a", "an"))
_LONGEST_SWAP = 40
# A replacement is in the same slot if it is this short, and this many equal words stand around it.
_SLOT, _SURROUNDINGS = 3, 3
_HALF, _NEARLY_ALL = 0.5, 0.85


def discrepancy(said: str, claim: str) -> str:
    """What the statement does differently, in words that follow "it", or nothing."""
    if pair := _other_number(said, claim):
        return f"gives another number ({pair[0].written}, not {pair[1].written})"
    if names := _other_name(said, claim):
        return f"has another name ({names[0]}, not {names[1]})"
    if _has_opposite_word(said, claim) or _has_opposite_word(claim, said):
        return "has a word of the opposite meaning"
    if _denies_another_word(said, claim):
        return "denies something else"
    if _swaps_roles(said, claim):
        return "puts the same things the other way round"
    return ""


def is_rewording(said: str, claim: str, share: float = _HALF) -> bool:
    """Each has most of the other's words."""
    return min(coverage(said, by=claim), coverage(claim, by=said)) >= share


def trades_names(said: str, claim: str) -> bool:
    """Each has a name that the other lacks, wherever it stands."""
    return bool(_names(said, without=claim) and _names(claim, without=said))


def negates(text: str, other: str) -> bool:
    """Whether it puts a "not" before something that the other text, with no "not", affirms."""
    negated = (content_terms(words)[:1] for words in _NEGATED.findall(text))
    affirmed = set() if _NEGATED.search(other) else set(content_terms(other))
    return any(affirmed.intersection(first) for first in negated)


def may_deny_the_opposite(said: str, claim: str) -> bool:
    """As "It is not safe" and "It is risky": a "not" and one other word are all that differs."""
    if bool(_NEGATED.search(said)) == bool(_NEGATED.search(claim)):
        return False
    return _words_apart(said, claim) == (1, 1) and not (
        negates(said, claim) or negates(claim, said)
    )


def varies_the_predicate(one: str, other: str) -> bool:
    """As "Tap water is safe" and "Tap water is not harmful", whose vectors can be far apart."""
    ours, theirs = ([t for t in terms(text) if t not in _ARTICLES] for text in (one, other))
    return (
        ours[:1] == theirs[:1]
        and max(_words_apart(one, other)) <= 1
        and not trades_names(one, other)
    )


def _words_apart(one: str, other: str) -> tuple[int, int]:
    """How many words each has that the other lacks, besides articles and "not"."""
    ours, theirs = (set(terms(text)) - _ARTICLES - {"not"} for text in (one, other))
    return len(ours - theirs), len(theirs - ours)


def _has_opposite_word(text: str, other: str) -> bool:
    """NLI takes "not unconscious" for "not conscious"."""
    if len(_NEGATED.findall(text)) != len(_NEGATED.findall(other)):
        return False
    roots = {term for parts in _OPPOSITE.findall(text) for term in terms("".join(parts))}
    added = set(terms(text)) - set(terms(other))
    is_new = any(added.intersection(terms(found[0])) for found in _OPPOSITE.finditer(text))
    return is_new and bool(roots & (set(terms(other)) - set(terms(text))))


def _denies_another_word(said: str, claim: str) -> bool:
    """NLI also takes "is not open" for "is not closed"."""
    one, other = terms(said), terms(claim)
    if len(one) != len(other):
        return False
    changed = [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
    denied = (terms(" ".join(_NEGATED.findall(text))) for text in (said, claim))
    return len(changed) == 1 and all(
        term in words for term, words in zip(changed[0], denied, strict=True)
    )


def _other_number(said: str, claim: str) -> tuple[Quantity, Quantity] | None:
    given, claimed = quantities(said), quantities(claim)
    new = [one for one in given if all(one.value != other.value for other in claimed)]
    lost = [one for one in claimed if all(one.value != other.value for other in given)]
    # In a text that says much else, a number may be about something else.
    is_close = coverage(said, by=claim) >= _HALF or len(sentences(said)) == 1
    for one in new:
        for other in lost:
            is_alike = one.unit == other.unit and one.unit not in ("", "date")
            if is_alike or (is_close and (one.unit == "date") == (other.unit == "date")):
                return one, other
    return None


def _other_name(said: str, claim: str) -> tuple[str, str] | None:
    new, lost = _names(said, without=claim), _names(claim, without=said)
    for here, there in _replacements(terms(said), terms(claim)) if new and lost else ():
        ours = [new[term] for term in here if term in new]
        theirs = [lost[term] for term in there if term in lost]
        if ours and theirs and not _is_same_name(" ".join(ours), " ".join(theirs)):
            return " ".join(ours), " ".join(theirs)
    return None


def _names(text: str, without: str) -> dict[str, str]:
    """By their terms, the names that the other text lacks."""
    known = set(terms(without))
    return {
        term: found[2]
        for found in _CAPITALISED.finditer(text)
        for term, weight in weigh(found[2]).items()
        if term not in known and found[2] != "I" and (found[1] is None or weight >= _NAME_WEIGHT)
    }


def _is_same_name(one: str, other: str) -> bool:
    """As "Sen" and "Senator", "UN" and "United Nations", or "Italy" and "Italian"."""
    short, long = sorted((one.replace(" ", ""), other.replace(" ", "")), key=len)
    is_shortened = short in (re.sub("[a-z]", "", long), long[:2], long[:3])
    is_demonym = long.startswith(short[:-1]) and long[len(short) - 1 :] in ("an", "ian", "ese")
    return is_shortened or is_demonym or short.lower() == long.lower()


def _replacements(one: list[str], other: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    edits = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    for at, (kind, start, end, other_start, other_end) in enumerate(edits):
        around = sum(edit[2] - edit[1] for edit in edits[max(at - 1, 0) : at + 2]) - (end - start)
        is_slot = max(end - start, other_end - other_start) <= _SLOT
        if kind == "replace" and is_slot and around >= min(_SURROUNDINGS, len(other) - 1):
            yield one[start:end], other[other_start:other_end]


def _swaps_roles(said: str, claim: str) -> bool:
    """As "A beat B" and "B beat A". The passive turns the order round and keeps the meaning."""
    first, second = terms(said), terms(claim)
    if ("by" in first) != ("by" in second) or coverage(claim, by=said) < _NEARLY_ALL:
        return False
    shared = (set(first) & set(second)) - _ARTICLES
    one, other = ([term for term in each if term in shared] for each in (first, second))
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return len(one) <= _LONGEST_SWAP and any(
        one[end:] + one[start:end] + one[:start] == other and one[start] not in _SYMMETRIC
        for start, end in combinations(range(1, len(one)), 2)
    )
