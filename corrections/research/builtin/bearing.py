"""How one statement bears on a claim.

NLI calls a third of irrelevant sentences a contradiction, and is far better at telling whether two
texts say the same. So a contradiction counts only once the difference is named: with the negation
taken out, or the other number put in, the two must agree.
"""

import re

from django.conf import settings

from corrections.claims.stance import stance_of
from corrections.kinds import Stance
from corrections.research.builtin import tidying
from corrections.research.builtin.comparing import Subject, affirmed, is_negated
from corrections.research.builtin.statements import Statement
from corrections.research.shapes import PageStance
from emendo.encoders.entailment import Inference, infer
from emendo.meaning import numbers

_LIKELY = 0.5
# From this share of the claim's words, a quotation need only not contradict it.
_NEARLY_VERBATIM = 0.85
# A ruling on a claim that says much more may be a ruling on the rest of it.
_MOST_WORDS_ADDED = 4
_NONE = re.compile(r"\b(?:any|no)\b", re.IGNORECASE)


def bearing(subject: Subject, statement: Statement, around: set[str]) -> PageStance | None:
    said = tidying.as_statement(statement.core).strip("\"'?., ") + "."
    if subject.overlap(said) < settings.EMENDO_RESEARCH_SUBJECT_WORDS:
        return None
    if subject.is_of_another_time(said):
        return None
    if statement.ruling:
        is_ours = subject.is_named_in(said, around) and _is_quoted(subject, said, statement.ruling)
        return statement.ruling if is_ours else None
    if not statement.is_asserted:
        return None
    if _states(subject, said, around):
        return PageStance.SUPPORTS
    is_refuted = _contradicts(subject, said, around) or _denies_in_a_clause(subject, said, around)
    return PageStance.REFUTES if is_refuted else None


def _is_quoted(subject: Subject, said: str, ruling: PageStance) -> bool:
    claim = subject.claim
    if is_negated(said) != is_negated(claim):
        return False
    # What is false of a part of the claim is false of the whole; what is true of it is not.
    is_part = ruling is not PageStance.SUPPORTS and set(numbers(said)) <= subject.numbers
    if is_part and _nli(claim, said).entailment > _LIKELY:
        return True
    if not subject.has_its_numbers_in(said) or subject.words_added_by(said) > _MOST_WORDS_ADDED:
        return False
    inference = _nli(said, claim)
    is_verbatim = subject.overlap(said) >= _NEARLY_VERBATIM
    return inference.entailment > _LIKELY or (is_verbatim and inference.contradiction < _LIKELY)


def _states(subject: Subject, said: str, around: set[str]) -> bool:
    return (
        subject.has_its_numbers_in(said)
        and subject.is_named_in(said, around)
        and stance_of(said, subject.claim) in (Stance.ASSERTS, Stance.REPORTS)
        and _nli(said, subject.claim).entailment >= settings.EMENDO_RESEARCH_CERTAINTY
    )


def _contradicts(subject: Subject, said: str, around: set[str]) -> bool:
    claim, is_named = subject.claim, subject.is_named_in(said, around)
    is_flipped = is_negated(said) != is_negated(claim)
    is_swapped = not is_flipped and subject.has_one_word_changed_in(said, around)
    renumbered = subject.with_numbers_of(said) if is_named else []
    if not (is_swapped or renumbered or (is_flipped and is_named)):
        return False
    if _nli(said, claim).contradiction < settings.EMENDO_RESEARCH_CERTAINTY:
        return False
    if is_swapped or any(_nli(said, other).entailment > _LIKELY for other in renumbered):
        return True
    # "It switched no votes" denies "It switched 10,000 votes".
    denies_a_part = is_negated(said) and not subject.words_added_by(said)
    return is_flipped and (
        (denies_a_part and set(numbers(said)) <= subject.numbers and _NONE.search(said) is not None)
        or (subject.overlap(said) == 1 and subject.has_its_numbers_in(said))
        or _nli(affirmed(claim), affirmed(said)).entailment > _LIKELY
        or _nli(affirmed(said), affirmed(claim)).entailment > _LIKELY
    )


def _denies_in_a_clause(subject: Subject, said: str, around: set[str]) -> bool:
    """NLI loses a denial among a sentence's other clauses."""
    denial = tidying.denial_in(said)
    return (
        denial not in ("", said)
        and not is_negated(subject.claim)
        and subject.overlap(denial) >= settings.EMENDO_RESEARCH_SUBJECT_WORDS
        and _contradicts(subject, denial, around)
    )


def _nli(premise: str, hypothesis: str) -> Inference:
    return infer([(premise, hypothesis)])[0]
