"""Turns texts into unit vectors, so that a dot product is their cosine similarity."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from emendo.encoders import hub

Vectors = NDArray[np.float32]

# A tokenizer cannot be used by two threads at once.
_in_use = threading.Lock()


def embed(texts: Sequence[str], model: str) -> Vectors:
    """One row for each text."""
    if not texts:
        return np.empty((0, 0), dtype=np.float32)
    encoder = hub.load(model, _sentence_transformer)
    with _in_use:
        vectors = encoder.encode(
            list(texts),
            batch_size=settings.EMENDO_ENCODER_BATCH,
            normalize_embeddings=True,
            show_progress_bar=False,
        )
    return np.asarray(vectors, dtype=np.float32)


def _sentence_transformer(folder: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(folder, device="cpu")
