"""Pares a sentence down to what NLI can read."""

import re

from corrections.research.builtin.comparing import is_negated

CLAIM = r"(?:claim|statement|assertion|allegation|rumou?r|post|story|report|figure|number|idea)s?"


def any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_QUOTE_MARKS = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_TITLES = {"Sen": "Senator", "Rep": "Representative", "Gov": "Governor", "Prof": "Professor"}
_SHORT_TITLE = re.compile(rf"\b({'|'.join(_TITLES)})\.(?= [A-Z])")
_ASIDE = any_case(rf", (?:despite|contrary to) .*|^contrary to (?:\w+ ){{0,3}}{CLAIM}, |^no, ")
_OPENING_QUESTION = any_case(r"^(?:do|does|did|can|has|have) (?=.*\?)")
_SHOWN = any_case(
    r"^((?:[\w'-]+ ){1,8}?)(?:show(?:s|ed|n)?|confirm(?:s|ed)?|found|finds?|concluded?) that "
)
_DOUBTED = any_case(
    r"\b(?:no|not|n\w+r|nobody|none|nothing|few|if|flawed|retracted|discredited|fake|wrongly)\b|n't"
)
_BETWEEN_CLAUSES = any_case(
    r"[;:] | ?\u2014 ?|, (?:and|but|or|nor|which|because|so) "
    r"| or (?=(?:at )?any |ever\b)"
)
_TAKES_BACK = any_case(r"^(?:for|only|except|so)\b|\b(?:myth|wrong|false)")


def straightened(sentence: str) -> str:
    plain = sentence.translate(_QUOTE_MARKS).lstrip("*#>\u2022- ").replace("**", "")
    return _SHORT_TITLE.sub(lambda title: _TITLES[title[1]], plain)


def without_asides(sentence: str) -> str:
    """Without "No," before it, or ", despite claims that it does" after it."""
    return _ASIDE.sub("", sentence)


def as_statement(sentence: str) -> str:
    """Near enough for NLI, which reads a question as saying nothing."""
    return _OPENING_QUESTION.sub("", sentence)


def denial_in(sentence: str) -> str:
    """Its first clause, if that is negated, without a "Records show that" before it."""
    shown = _SHOWN.match(sentence)
    bare = sentence[shown.end() :] if shown and not _DOUBTED.search(shown[1]) else sentence
    first, *others = _BETWEEN_CLAUSES.split(bare)
    stands = is_negated(first) and not any(map(_TAKES_BACK.search, others))
    return first.rstrip(".") + "." if stands else ""
