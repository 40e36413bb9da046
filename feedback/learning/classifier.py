"""A fitted taste: scores texts, and is stored as plain JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from feedback.learning.quality import Quality


@dataclass(frozen=True, eq=False)
class Classifier:
    weights: NDArray[np.float64]
    bias: float
    threshold: float
    quality: Quality

    def score(self, texts: Sequence[str], vectors: NDArray[np.float32]) -> NDArray[np.float64]:
        """Keep scores from 0 to 1. Above 0.5, a text is more like the accepts."""
        if not len(texts):
            return np.empty(0)
        return np.asarray(1 / (1 + np.exp(-(vectors @ self.weights + self.bias))))

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "weights": self.weights.tolist()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        quality = Quality(**stored["quality"])
        return cls(np.array(stored["weights"]), stored["bias"], stored["threshold"], quality)
