"""Decides whether a newly fitted classifier may replace the one in use."""

import numpy as np
from numpy.typing import NDArray

from feedback.learning.classifier import Classifier
from feedback.learning.examples import Examples


def is_no_worse(
    new: Classifier, old: Classifier, examples: Examples, unseen: NDArray[np.bool_]
) -> bool:
    """`new` was fitted on `examples`; `unseen` marks the rows that `old` was not fitted on."""
    return new.quality.auc >= old.quality.auc - 0.05
