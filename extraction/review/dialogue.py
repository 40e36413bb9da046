"""What was said around an entity's quote."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import groupby

from django.conf import settings

from extraction.models import Entity


@dataclass(frozen=True)
class Turn:
    """One speaker's words, cut where the quote begins and ends."""

    speaker: str | None
    start: float | None
    before: str
    quoted: str
    after: str


def turns_around(entity: Entity) -> list[Turn]:
    """None if its quote is not in the transcript."""
    if not entity.span:
        return []
    transcript, text = entity.source.transcript, entity.source.text
    first, last = _widened(text, *entity.span)
    offsets = (*transcript.offsets, len(text) + 1)
    shown = range(bisect_right(offsets, first) - 1, bisect_right(offsets, last - 1))
    turns = []
    for speaker, group in groupby(shown, key=lambda index: transcript.segments[index].speaker):
        indexes = list(group)
        opens, closes = offsets[indexes[0]], offsets[indexes[-1] + 1] - 1
        start, end = max(opens, first), min(closes, last)
        quote_start, quote_end = (min(max(edge, start), end) for edge in entity.span)
        before = ("… " if start > opens else "") + text[start:quote_start]
        after = text[quote_end:end] + (" …" if end < closes else "")
        time = transcript.segments[indexes[0]].start
        turns.append(Turn(speaker, time, before, text[quote_start:quote_end], after))
    return turns


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    """By the margin, less the part of a word at either edge."""
    margin = settings.EMENDO_REVIEW_CONTEXT_CHARACTERS
    first, last = max(start - margin, 0), min(end + margin, len(text))
    if first > 0:
        first = text.find(" ", first - 1, start) + 1 or first
    if last < len(text) and (space := text.rfind(" ", end, last + 1)) >= 0:
        last = space
    return first, last
