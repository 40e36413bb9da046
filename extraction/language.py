"""Which language a text is in."""

from functools import cache
from typing import Any

MIN_LETTERS = 60
MIN_CONFIDENCE = 0.9
SAMPLE_COUNT = 10
SAMPLE_LENGTH = 300


def detect_language(text: str) -> str | None:
    """An ISO 639-1 code, or None when the text is too short or the answer unsure."""
    sample = _sample(text).lower()
    if sum(character.isalpha() for character in sample) < MIN_LETTERS:
        return None
    language, confidence = _identifier().classify(sample)
    return str(language) if confidence >= MIN_CONFIDENCE else None


def _sample(text: str) -> str:
    """Passages from all through the text, as an opening may be in another language."""
    step = max(len(text) // SAMPLE_COUNT, SAMPLE_LENGTH)
    return "".join(text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), step))


@cache
def _identifier() -> Any:
    # Imported late: it brings numpy, which reading a transcript does not need.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
