"""Screening 200 entities against the whole training set, beside a one-at-a-time ChromaDB filter."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.corpus import Row, read_rows, teach, vectors_of
from emendo.encoders.embedding import Vectors
from feedback.taste import scores
from feedback.taste.readiness import ready_encoder
from feedback.taste.screening import screen

ENTITIES, ROUNDS, CHROMA_BATCH = 200, 3, 5000

Screen = Callable[[Sequence[Row]], object]


def main(data: Path) -> None:
    encoder, train = ready_encoder(), read_rows(data, "en-train")
    vectors = vectors_of(train, encoder)
    teach(encoder, train, vectors)
    scores.refit(encoder, "claim")
    methods: dict[str, Screen] = {
        "Emendo": lambda rows: screen(ready_encoder(), rows),
        "ChromaDB": _one_at_a_time(train, vectors, encoder.name),
    }
    test = read_rows(data, "en-dev", "en-dev-test")
    order = np.random.default_rng(0).permutation(len(test))
    warm_up, *rounds = (
        [test[i] for i in order[n * ENTITIES : (n + 1) * ENTITIES]] for n in range(ROUNDS + 1)
    )
    methods["Emendo"](warm_up)
    methods["ChromaDB"](warm_up[:10])
    ours = median(_ms_each(methods["Emendo"], rows) for rows in rounds)
    theirs = _ms_each(methods["ChromaDB"], rounds[0])
    print(f"{len(train)} examples, ms per entity: Emendo {ours:.1f}, ChromaDB {theirs:.1f}")
    print(f"{theirs / ours:.1f} times faster")


def _ms_each(run: Screen, rows: Sequence[Row]) -> float:
    started = time.perf_counter()
    run(rows)
    return 1000 * (time.perf_counter() - started) / len(rows)


def _one_at_a_time(train: Sequence[Row], vectors: Vectors, model: str) -> Screen:
    """For each entity, two embeddings and two queries filtered by type and verdict."""
    import chromadb
    from sentence_transformers import SentenceTransformer

    client = chromadb.EphemeralClient(chromadb.Settings(anonymized_telemetry=False))
    examples = client.create_collection(
        "examples", metadata={"hnsw:space": "cosine"}, embedding_function=None
    )
    for first in range(0, len(train), CHROMA_BATCH):
        rows = train[first : first + CHROMA_BATCH]
        examples.add(
            ids=[str(first + index) for index in range(len(rows))],
            embeddings=vectors[first : first + CHROMA_BATCH],
            documents=[row.text for row in rows],
            metadatas=[
                {"type": row.entity_type, "verdict": "accept" if row.accepted else "reject"}
                for row in rows
            ],
        )
    encoder = SentenceTransformer(model, device="cpu")

    def look_up(row: Row, verdict: str) -> object:
        vector = encoder.encode([row.text], show_progress_bar=False)
        where = {"$and": [{"type": row.entity_type}, {"verdict": verdict}]}
        return examples.query(query_embeddings=vector, n_results=1, where=where)

    return lambda rows: [look_up(row, verdict) for row in rows for verdict in ("reject", "accept")]
