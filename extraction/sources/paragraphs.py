"""A transcript as people read it: cues joined into paragraphs, each with one speaker."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from extraction.readers.cleaning import ends_sentence
from extraction.transcript import Transcript

# In characters. A paragraph ends at the first full stop past one, and anywhere past the other.
_LONG_ENOUGH = 350
_TOO_LONG = 700


@dataclass(frozen=True)
class Paragraph:
    start: int
    text: str
    speaker: str | None
    seconds: float | None
    segments: range
    turn: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def paragraphs_of(transcript: Transcript) -> list[Paragraph]:
    segments = transcript.segments
    turns = groupby(range(len(segments)), key=lambda index: segments[index].speaker)
    return [
        Paragraph(
            start=transcript.offsets[part.start],
            text=" ".join(segments[index].text for index in part),
            speaker=speaker,
            seconds=segments[part.start].start,
            segments=part,
            turn=turn,
        )
        for turn, (speaker, indexes) in enumerate(turns)
        for part in _parts(transcript, list(indexes))
    ]


def _parts(transcript: Transcript, turn: list[int]) -> Iterator[range]:
    first, length = turn[0], 0
    for index in turn:
        text = transcript.segments[index].text
        length += len(text) + 1
        if index == turn[-1] or length >= (_LONG_ENOUGH if ends_sentence(text) else _TOO_LONG):
            yield range(first, index + 1)
            first, length = index + 1, 0
