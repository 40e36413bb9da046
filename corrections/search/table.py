"""Texts and their vectors in memory, compared exactly with a query."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corrections.search.terms import terms
from emendo.encoders.embedding import Vectors

Scores = NDArray[np.float32]


class Table:
    def __init__(self, texts: Sequence[str], vectors: Vectors) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self.vectors = vectors
        self._weigher = TfidfVectorizer(analyzer=terms, binary=True, dtype=np.float32)
        self._words = self._weigher.fit_transform([*texts, "the"])[:-1].T.tocsr()

    def compare(self, text: str, vector: Vectors) -> tuple[Scores, Scores]:
        """Each row's cosine to the query: by meaning, and by words."""
        return self.vectors @ vector, (self._weigher.transform([text]) @ self._words).toarray()[0]
