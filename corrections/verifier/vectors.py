"""Finds corrections by meaning. They are few, so the search is exact."""

from pgvector.django import MaxInnerProduct

from corrections.knowledge.indexing import encode
from corrections.models import Correction
from corrections.models.correction import CorrectionQuerySet
from emendo.encoders.embedding import Vectors
from feedback.taste.encoders import active_encoder

_BATCH = 500


def embedded(corrections: CorrectionQuerySet) -> CorrectionQuerySet:
    """The same corrections, once each has vectors from the encoder in use."""
    encoder = active_encoder()
    while batch := list(corrections.exclude(encoder=encoder.name)[:_BATCH]):
        vectors = encode([text for row in batch for text in (row.query, row.answer)], encoder)
        for row, question, answer in zip(batch, vectors[::2], vectors[1::2], strict=True):
            row.question_vector, row.answer_vector = question.tolist(), answer.tolist()
            row.encoder = encoder.name
        Correction.objects.bulk_update(batch, ["question_vector", "answer_vector", "encoder"])
    return corrections.filter(encoder=encoder.name)


def with_nearest_questions(
    corrections: CorrectionQuerySet, query: str, limit: int
) -> list[tuple[Correction, float]]:
    if not corrections.exists():
        return []
    vector = encode([query], active_encoder())[0]
    near = embedded(corrections).order_by(
        MaxInnerProduct("question_vector", vector.tolist()), "-pk"
    )
    return [(row, float(vector @ row.question_vector)) for row in near[:limit]]


def near_any(corrections: CorrectionQuerySet, vectors: Vectors, similarity: float) -> list[int]:
    """The ids of those whose question or answer is that close to one of the vectors."""
    rows = embedded(corrections).values_list("pk", "question_vector", "answer_vector")
    return [
        pk
        for pk, *own in rows.iterator()
        if any((vectors @ vector >= similarity).any() for vector in own)
    ]
