"""Finds the facts nearest to a text, by meaning and by words together."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from corrections.knowledge.indexing import catch_up, encode, unpack
from corrections.knowledge.scope import LIVE, Scope
from corrections.models import Fact
from corrections.search.cleaning import plain
from corrections.search.table import Table
from emendo.encoders.embedding import Vectors

__all__ = ["Hit", "catch_up", "search", "vectors_of"]


@dataclass(frozen=True)
class Hit:
    """`wording` is the nearest of the fact's claim and wordings, and `similarity` its cosine."""

    fact: Fact
    score: float
    similarity: float
    wording: str


def search(
    texts: Sequence[str], *, limit: int = 5, on: date | None = None, scope: Scope = LIVE
) -> list[list[Hit]]:
    """For each text, the best facts first. With `on`, only facts that hold on that day."""
    facts = {f.pk: f for f in scope.facts() if on is None or f.holds_on(on)}
    if not facts or not texts:
        return [[] for _ in texts]
    index = catch_up()
    rows = list(index.texts.filter(fact__in=list(facts)))
    if not rows:
        return [[] for _ in texts]
    table = Table([plain(r.text) for r in rows], unpack((r.vector for r in rows), index.encoder))
    results = []
    for text, vector in zip(texts, encode(texts, index.encoder), strict=True):
        meaning, words = table.compare(plain(text), vector)
        scores = (meaning + words) / 2
        best: dict[int, float] = {}
        for at in np.argsort(-scores):
            best.setdefault(rows[at].fact_id, float(scores[at]))
        hits = []
        for pk in list(best)[:limit]:
            similarity, wording = max(
                (float(meaning[at]), row.text)
                for at, row in enumerate(rows)
                if row.fact_id == pk and row.is_claim
            )
            hits.append(Hit(facts[pk], best[pk], similarity, wording))
        results.append(hits)
    return results


def vectors_of(facts: Sequence[Fact]) -> Vectors:
    """A row for each claim and each standing wording, whatever the fact's status."""
    index = catch_up()
    claims = index.texts.filter(fact__in=facts, is_claim=True).order_by("fact", "pk")
    return unpack(claims.values_list("vector", flat=True), index.encoder)
