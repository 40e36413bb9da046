"""The feedback that a classifier learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Examples:
    """One entity type's feedback, a row per text. `vectors` are unit sentence embeddings."""

    texts: Sequence[str]
    vectors: NDArray[np.float32]
    accepted: NDArray[np.bool_]
    golden: NDArray[np.bool_]

    def __post_init__(self) -> None:
        if not len(self.texts) == len(self.vectors) == len(self.accepted) == len(self.golden):
            raise ValueError("Every example needs a text, a vector, a verdict and a golden mark.")
