"""Finds the feedback nearest to each of many texts, in one statement for each verdict."""

from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction

from emendo.encoders.embedding import Vectors
from feedback.models import Encoder, Feedback, Shelf
from feedback.taste.shelves import TABLE, as_literals


@dataclass(frozen=True)
class Match:
    feedback: Feedback
    similarity: float


def nearest(
    encoder: Encoder, entity_type: str, verdict: str, vectors: Vectors, limit: int, floor: float
) -> list[list[Match]]:
    """For each vector, up to `limit` matches at `floor` or above, nearest first."""
    matches: list[list[Match]] = [[] for _ in vectors]
    shelf = Shelf.objects.filter(encoder=encoder, entity_type=entity_type, verdict=verdict).first()
    if shelf is None or not limit:
        return matches
    hits = _search(shelf, encoder.dimensions, vectors, limit, floor)
    rows = Feedback.objects.teaching().in_bulk({feedback_id for _, feedback_id, _ in hits})
    for position, feedback_id, similarity in hits:
        if feedback_id in rows:
            matches[position].append(Match(rows[feedback_id], min(similarity, 1.0)))
    return matches


@transaction.atomic
def _search(
    shelf: Shelf, dimensions: int, vectors: Vectors, limit: int, floor: float
) -> list[tuple[int, int, float]]:
    with connection.cursor() as cursor:
        if shelf.indexed:
            # Iterating gets past deleted vectors. Without sorting, the planner takes the index
            # even while its statistics are stale.
            cursor.execute(
                "SET LOCAL hnsw.ef_search = %s; SET LOCAL hnsw.iterative_scan = relaxed_order; "
                "SET LOCAL enable_sort = off",
                [min(settings.EMENDO_INDEX_SEARCH_WIDTH, 1000)],
            )
        # `<#>` is the negative dot product, and the vectors have unit length.
        cursor.execute(
            f"""
            SELECT query.position - 1, hit.feedback_id, -hit.distance
            FROM unnest(%s::halfvec[]) WITH ORDINALITY AS query (vector, position),
            LATERAL (
                SELECT feedback_id, vector::halfvec({dimensions:d}) <#> query.vector AS distance
                FROM {TABLE} WHERE shelf_id = {shelf.pk:d} ORDER BY distance LIMIT %s
            ) AS hit
            WHERE -hit.distance >= %s
            """,
            [as_literals(vectors), limit, floor],
        )
        hits: list[tuple[int, int, float]] = cursor.fetchall()
        if shelf.indexed:
            cursor.execute("SET LOCAL enable_sort = DEFAULT")
    return sorted(hits, key=lambda hit: (-hit[2], hit[1]))
