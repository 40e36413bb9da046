"""How one statement stands to one passage, by NLI and by the checks that NLI needs."""

import re
from itertools import groupby

from django.conf import settings

from corrections.claims.stance import stance_of
from corrections.kinds import Stance
from corrections.verifier import grammar, questions
from corrections.verifier.grammar import content, figures, names, share_found
from emendo.encoders.entailment import Inference, infer
from emendo.meaning import reads_as_english
from emendo.wording import fingerprint, is_negated

# NLI reads 512 tokens of a pair, and would miss whatever lies past them.
_LONGEST_PAIR = 1500
# Counts of content words.
_FEWEST_WORDS, _MOST_NEW_WORDS, _LONGEST_DETAIL = 2, 2, 3
_PIECES = re.compile(r",|\(| (?:and|but|because|so|which|since|or) ")
_ONLY_ONE = re.compile(r"\b(?:is|was|are|were) (?:the|\w+'s) ")


def support(passage: str, statement: str) -> float:
    """How sure it is that the passage says all of the statement, or 0."""
    if len(content(statement)) < _FEWEST_WORDS:
        return 0.0
    if fingerprint(passage) == fingerprint(statement):
        return 1.0
    # NLI takes it that whatever a passage does not say is not so.
    if is_negated(statement) and not is_negated(passage):
        return 0.0
    if not (holds_particulars(passage, statement) and _covers(passage, statement)):
        return 0.0
    entailment = _infer(passage, statement).entailment
    return entailment if entailment > settings.EMENDO_VERIFIER_ENTAILMENT else 0.0


def holds_particulars(passage: str, statement: str) -> bool:
    """Whether it has the statement's numbers and names, which NLI overlooks."""
    stems = set(content(passage))
    return figures(statement) <= stems and all(name & stems for name in names(statement))


def restatement(statement: str, claim: str) -> float:
    """How sure it is that the statement puts the claim forward, or 0."""
    if fingerprint(statement) == fingerprint(claim):
        return 1.0
    if stance_of(statement) != Stance.ASSERTS or is_negated(statement) != is_negated(claim):
        return 0.0
    return support(statement, claim)


def denies(statement: str, claim: str) -> bool:
    """Whether it is the claim with "not" put in or taken out, and nothing else changed."""
    bare = [
        re.sub(r"(?i)\b(?:do|does|did)?(?: ?not|n't)\b|n't\b", "", t) for t in (statement, claim)
    ]
    return (
        is_negated(statement) != is_negated(claim)
        and not any(is_negated(text) or _PIECES.search(text) for text in bare)
        and content(statement) == content(claim)
        and _infer(claim, statement).contradiction > settings.EMENDO_VERIFIER_CONTRADICTION
    )


def contradiction(passage: str, statement: str, query: str) -> float:
    """How sure it is that the two cannot both be so, or 0.

    NLI finds contradictions between any two subjects, so it is asked only about the same thing.
    """
    if not _same_thing(passage, statement, query):
        return 0.0
    found = _infer(passage, statement).contradiction
    return found if found > settings.EMENDO_VERIFIER_CONTRADICTION else 0.0


def casts_doubt(passage: str, statement: str) -> bool:
    return _infer(passage, statement).contradiction > 0.5


def _covers(passage: str, statement: str) -> bool:
    """Each piece on its own, or a few false words could ride on many true ones."""
    if len(set(content(statement)) - set(content(passage))) > _MOST_NEW_WORDS:
        return False
    pieces = (content(piece) for piece in _PIECES.split(statement))
    return all(share_found(piece, passage) >= settings.EMENDO_VERIFIER_COVERAGE for piece in pieces)


def _same_thing(passage: str, statement: str, query: str) -> bool:
    """The statement is the passage's own words, but for a negation or for one detail."""
    said, known = content(statement), set(content(passage))
    new = [list(run) for is_new, run in groupby(said, lambda stem: stem not in known) if is_new]
    if len(known.intersection(said)) < _FEWEST_WORDS:
        return False
    if not new:
        return is_negated(passage) != is_negated(statement) or known == set(said)
    if len(new) > 1 or len(new[0]) > _LONGEST_DETAIL or is_negated(f"{passage} {statement}"):
        return False
    # A detail that the question names is what it is about: another country, or another year.
    if not questions.is_closed(query) and set(new[0]) <= set(questions.subject_of(query)):
        return False
    if said[0] in known:
        return True
    # Two subjects can both be members of a club, but not both be its president.
    asks_for_it = questions.kind_of(query) == "person" and bool(questions.subject_of(query))
    return asks_for_it or bool(_ONLY_ONE.search(statement))


def _infer(premise: str, hypothesis: str) -> Inference:
    readable = len(premise) + len(hypothesis) <= _LONGEST_PAIR
    if not (readable and reads_as_english(hypothesis)):
        return Inference(0.0, 0.0)
    return infer([(premise, grammar.as_sentence(hypothesis))])[0]
