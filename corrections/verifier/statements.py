"""Reads a correction with its question, and cuts it into the claims that it makes."""

import re

from corrections.verifier import grammar, questions
from corrections.verifier.objections import without_objection
from corrections.verifier.outcome import Case
from emendo.wording import is_negated

_LONGEST_SHORT_ANSWER = 6
_AUXILIARY = "|".join(grammar.AUXILIARIES)
_YES_OR_NO = re.compile(
    rf"(yes|no)\b(?:,? (?:it|they|he|she|there|you|we)(?:'s|'re| (?:{_AUXILIARY}))"
    r"(?:n?'t| ?not)?(?=[.!]|$))?(?:[,.;:!]+ ?|$)",
    re.IGNORECASE,
)
_IT_IS = re.compile(r"^(?:(?:it|that)(?:'?s| is| was)|they(?:'re| are| were)) (?:actually )?", re.I)
_NOT_THAT = re.compile(r"(?:, not|,? (?:and not|rather than|instead of)) (?P<rejected>[^,;]+)$")
_JOINT = re.compile(
    r"(; | [-\u2013\u2014]+ |,? (?:and|but|although|though|while|whereas) |, which )"
)
_SUBJECT_PRONOUN = re.compile(r"^(?:it|they|he|she)(?= )", re.IGNORECASE)


def read(query: str, wrong: str, correction: str) -> Case:
    """Whatever is left out of the statements is also left out of what is served."""
    said, whole, yes_or_no = grammar.tidy(correction), [], ""
    if questions.is_closed(query) and (reply := _YES_OR_NO.match(said)):
        said, denied = said[reply.end() :], reply[1].lower() == "no"
        # Before a sentence, "no" may only object. After a question's own "not", it is ambiguous.
        if not (denied and (said or is_negated(query))):
            whole, yes_or_no = [questions.affirmed(query, denied=denied)], f"{reply[1].title()}."
    own = grammar.sentences(without_objection(said))
    if own:
        own[0] = _without_rejected(own[0], wrong)
        whole += [_in_full(query, own[0]), *map(grammar.as_sentence, own[1:])]
    claims = (clause for sentence in _with_subjects(whole) for clause in _cut(sentence))
    answer = " ".join(dict.fromkeys(whole))
    as_said = " ".join([yes_or_no, *map(grammar.as_sentence, own)]).strip()
    served = answer if questions.fills_well(query) else as_said
    return Case(query, wrong, correction, answer, tuple(dict.fromkeys(claims)), served)


def _without_rejected(sentence: str, wrong: str) -> str:
    """In "Canberra, not Sydney", the second half only repeats what is being corrected."""
    tail = _NOT_THAT.search(sentence)
    repeats = tail and grammar.share_found(grammar.content(tail["rejected"]), wrong) == 1
    return sentence[: tail.start()] if tail and repeats else sentence


def _in_full(query: str, sentence: str) -> str:
    short = _IT_IS.sub("", sentence).rstrip(".!")
    head, joint, more = [*_JOINT.split(short, maxsplit=1), "", ""][:3]
    if joint == " and " or grammar.first_verb(more.split()) is None:
        head, joint, more = short, "", ""
    if not _is_short_answer(query, head, introduced=bool(_IT_IS.match(sentence))):
        return grammar.as_sentence(sentence)
    if not questions.is_closed(query):
        stated = questions.filled(query, head)
    elif head[0].isupper() and len(head.split()) < 4:
        stated = questions.affirmed(query, subject=head)
    else:
        return grammar.as_sentence(sentence)
    return grammar.as_sentence(stated.removesuffix(".") + joint + more)


def _is_short_answer(query: str, text: str, *, introduced: bool) -> bool:
    tokens, subject = text.split(), questions.subject_of(query)
    if not tokens or not subject or any(grammar.is_verb(word) for word in tokens[1:]):
        return False
    if introduced or tokens[0].lower() == "because":
        return tokens[0] != "not"
    # What repeats most of the question is a sentence, though no verb in it was known for one.
    return len(tokens) <= _LONGEST_SHORT_ANSWER and grammar.share_found(subject, text) <= 0.5


def _with_subjects(sentences: list[str]) -> list[str]:
    """An opening "it" stands for the subject of the sentence before."""
    named: list[str] = []
    for sentence in sentences:
        named.append(_with_subject_of(named[-1], sentence) if named else sentence)
    return named


def _with_subject_of(earlier: str, clause: str) -> str:
    tokens = earlier.split()
    subject = " ".join(tokens[: grammar.first_verb(tokens) or 0])
    if subject and grammar.first_verb(clause.split()) == 0:
        return f"{subject} {clause}"
    return _SUBJECT_PRONOUN.sub(lambda pronoun: subject or pronoun[0], clause)


def _cut(sentence: str) -> list[str]:
    """Cuts only between two verbs, so that "Trinidad and Tobago" stays whole."""
    first, *rest = _JOINT.split(sentence)
    clauses = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        has_verbs = all(
            grammar.first_verb(text.split()) is not None for text in (clauses[-1], part)
        )
        if joint == "; " or (has_verbs and joint != ", which "):
            clauses.append(_with_subject_of(clauses[-1], part))
        else:
            clauses[-1] += joint + part
    return [grammar.as_sentence(clause) for clause in clauses]
