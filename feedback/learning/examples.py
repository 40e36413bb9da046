"""The feedback that a classifier learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Examples:
    """One entity type's feedback, a row per text, oldest first.

    `vectors` are unit sentence embeddings. `golden` marks the rows of the cold-start set; the
    others are people's decisions.
    """

    texts: Sequence[str]
    vectors: NDArray[np.float32]
    accepted: NDArray[np.bool_]
    golden: NDArray[np.bool_]

    def __post_init__(self) -> None:
        if not len(self.texts) == len(self.vectors) == len(self.accepted) == len(self.golden):
            raise ValueError("Every example needs a text, a vector, a verdict and a golden mark.")

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: NDArray[np.intp]) -> "Examples":
        texts = [self.texts[row] for row in rows]
        return Examples(texts, self.vectors[rows], self.accepted[rows], self.golden[rows])


def scarcer_count(accepted: NDArray[np.bool_]) -> int:
    """How many there are of the scarcer verdict."""
    return int(min(accepted.sum(), (~accepted).sum()))
