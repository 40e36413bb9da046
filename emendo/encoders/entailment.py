"""Natural language inference: does one text say what another says?"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings

from emendo.encoders import hub

_BATCH = 8
# A tokenizer cannot be used by two threads at once.
_in_use = threading.Lock()


@dataclass(frozen=True)
class Inference:
    entailment: float
    contradiction: float


def infer(pairs: Sequence[tuple[str, str]]) -> list[Inference]:
    """For each (premise, hypothesis), how likely the premise entails or contradicts the other."""
    if not pairs:
        return []
    model = hub.load(settings.EMENDO_NLI_MODEL, _cross_encoder)
    column = {label.lower(): index for index, label in model.config.id2label.items()}
    with _in_use:
        rows = model.predict(
            list(pairs),
            batch_size=_BATCH,
            apply_softmax=True,
            show_progress_bar=False,
        )
    return [
        Inference(float(row[column["entailment"]]), float(row[column["contradiction"]]))
        for row in rows
    ]


def _cross_encoder(folder: str) -> Any:
    from sentence_transformers import CrossEncoder

    return CrossEncoder(folder, device="cpu")
