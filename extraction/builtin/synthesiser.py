"""An extractive summary: important claims that differ from each other, in the order spoken."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from django.conf import settings

from emendo.encoders.embedding import embed
from extraction.builtin.vocabulary import key
from extraction.kinds import EntityType, PointKind
from extraction.pipeline.shapes import Estimate, Kept, Statement


class BuiltinSynthesiser:
    def write(self, title: str, kept: Sequence[Kept], points: int) -> list[Statement]:
        claims = [entity for entity in kept if entity.entity_type == EntityType.CLAIM]
        subjects = [e for e in kept if e.entity_type not in (EntityType.CLAIM, EntityType.PERSON)]
        summary = [Statement(PointKind.SUMMARY, c.text, (c.id,)) for c in _varied(claims, points)]
        return [*summary, *_themes(subjects, claims, points)]

    def estimate(self, points: int) -> Estimate:
        return Estimate()


def _varied(claims: Sequence[Kept], count: int) -> list[Kept]:
    """Maximal marginal relevance, where a claim is relevant if important and central."""
    vectors = embed([claim.text for claim in claims], settings.EMENDO_EMBEDDING_MODEL)
    similarity = vectors @ vectors.T
    relevance = np.array([claim.importance / 10 for claim in claims]) + similarity.mean(axis=1) / 2
    chosen: list[int] = []
    for _ in range(min(count, len(claims))):
        repetition = similarity[:, chosen].max(axis=1, initial=0)
        merit = relevance - settings.EMENDO_SUMMARY_VARIETY * repetition
        merit[chosen] = -np.inf
        chosen.append(int(merit.argmax()))
    return [claims[index] for index in sorted(chosen)]


def _themes(subjects: Sequence[Kept], claims: Sequence[Kept], count: int) -> Iterator[Statement]:
    """The terms and organizations that between them cover most claims."""
    covers = {
        subject.text: {claim.id for claim in claims if _mentions(claim.text, subject.text)}
        for subject in sorted(subjects, key=lambda subject: -subject.importance)
    }
    covered: set[int] = set()
    for _ in range(min(count, len(covers))):
        # A phrase names a subject better than a single word does.
        theme = max(covers, key=lambda text: len(covers[text] - covered) * len(text.split()[:2]))
        if not covers[theme] - covered:
            return
        covered |= covers[theme]
        yield Statement(PointKind.THEME, theme, tuple(covers[theme]))


def _mentions(claim: str, subject: str) -> bool:
    return bool(re.search(rf"\b{re.escape(key(subject))}s?\b", claim.casefold()))
