"""Gathers, for each text, the feedback that bears on it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from rapidfuzz.distance import Levenshtein

from emendo.encoders.embedding import Vectors
from emendo.meaning import same_statements
from emendo.wording import fingerprint, words
from feedback.models import Encoder, Feedback, Verdict
from feedback.taste.nearest import Match, nearest

# Names and terms are the same only if their words are. Statements can be reworded.
STATEMENT_TYPE = "claim"


@dataclass(frozen=True)
class Precedent:
    feedback: Feedback
    similarity: float
    says_the_same: bool


def gather(
    encoder: Encoder, entity_type: str, texts: Sequence[str], vectors: Vectors
) -> list[list[Precedent]]:
    """For each text: feedback on the very same words first, then the nearest."""
    prints = [fingerprint(text) for text in texts]
    # Found without vectors, so that a decision counts before a worker has embedded it.
    exact = defaultdict(list)
    for row in Feedback.objects.teaching().filter(entity_type=entity_type, fingerprint__in=prints):
        exact[row.fingerprint].append(Precedent(row, 1.0, says_the_same=True))

    limit = settings.EMENDO_NEIGHBOURS
    rejects = nearest(encoder, entity_type, Verdict.REJECT, vectors, limit, reach(entity_type))
    accepts = nearest(encoder, entity_type, Verdict.ACCEPT, vectors, limit, _same_meaning_floor())
    near = [
        [match for match in (*rejected, *accepted) if match.feedback.fingerprint != own]
        for own, rejected, accepted in zip(prints, rejects, accepts, strict=True)
    ]
    same = _same_meaning(texts, near) if entity_type == STATEMENT_TYPE else set()
    return [
        exact[own]
        + [
            Precedent(match.feedback, match.similarity, (text, match.feedback.entity_text) in same)
            for match in matches
        ]
        for text, own, matches in zip(texts, prints, near, strict=True)
    ]


def reach(entity_type: str) -> float:
    """The lowest similarity at which feedback of this type can bear on a text."""
    if entity_type == STATEMENT_TYPE:
        return min(_vector_floor(), settings.EMENDO_REWORDING_SIMILARITY)
    return _vector_floor()


def could_bear_on(text: str, example: str, similarity: float) -> bool:
    """For an example within reach: is it near enough by its vector, or else by its words?"""
    return similarity >= _vector_floor() or _is_light_rewording(text, example)


def _vector_floor() -> float:
    return min(settings.EMENDO_FLAG_SIMILARITY, _same_meaning_floor())


def _same_meaning_floor() -> float:
    return min(settings.EMENDO_DISCARD_SIMILARITY, settings.EMENDO_BOOST_SIMILARITY)


def _is_light_rewording(text: str, example: str) -> bool:
    """Only two words differ between "It's bad" and "It's not good", far apart as vectors."""
    most = settings.EMENDO_REWORDING_WORDS
    return Levenshtein.distance(words(text), words(example), score_cutoff=most) <= most


def _same_meaning(texts: Sequence[str], near: list[list[Match]]) -> set[tuple[str, str]]:
    """NLI is slow, so it sees only the pairs where its answer could change the outcome."""
    pairs = []
    for text, matches in zip(texts, near, strict=True):
        flagged_anyway = any(
            match.similarity >= settings.EMENDO_FLAG_SIMILARITY
            and match.feedback.verdict == Verdict.REJECT
            for match in matches
        )
        for match in matches:
            example = match.feedback.entity_text
            if match.similarity > _same_meaning_floor() or (
                not flagged_anyway and _is_light_rewording(text, example)
            ):
                pairs.append((text, example))
    return {pair for pair, same in zip(pairs, same_statements(pairs), strict=True) if same}
