"""From what captions show on screen to what was said, whatever file they came in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from extraction.readers.cleaning import ends_sentence, speech
from extraction.readers.markup import WORD_TIME, voices, without_markup
from extraction.readers.speakers import LABEL, is_name, split_labels
from extraction.transcript import Segment

NEW_SPEAKER = re.compile(r"^(?:>>+|[-\u2013\u2014](?![\d-])) ?")
# Captioners describe any sound in brackets: "[door slams] Who's there?"
DESCRIPTION = re.compile(r"^(?:\[[^\[\]]{1,40}\]|\([A-Z ]{6,40}\))(?! ?[a-z,:])")
MAX_ROLLING_LINES = 4


@dataclass(frozen=True)
class Cue:
    start: float | None
    end: float | None
    lines: list[str]
    speaker: str | None = None


def segments_of(cues: list[Cue]) -> Iterator[Segment]:
    turns = [turn for cue in _without_rolled_lines(cues) for turn in _turns(cue)]
    texts = [NEW_SPEAKER.sub("", turn.text) for turn in turns]
    labels = [(turn.speaker, text) for turn, text in zip(turns, texts, strict=True)]
    if not any(turn.speaker for turn in turns):
        labels = split_labels(texts)
    names = [name for name, _ in labels]
    # Some tools name a speaker once for each turn. Others name one in every cue, and
    # leave the name out when they do not know it.
    names_every_cue = sum(a == b for a, b in pairwise(names) if a) > names.count(None)
    speaker = None
    for turn, (name, text) in zip(turns, labels, strict=True):
        if name or names_every_cue or NEW_SPEAKER.match(turn.text):
            speaker = name
        if said := speech(DESCRIPTION.sub("", text)):
            yield replace(turn, speaker=speaker, text=said)


def _without_rolled_lines(cues: list[Cue]) -> list[Cue]:
    """Automatic captions scroll: each cue shows again the last lines of the one before."""
    shown = [[*filter(None, map(without_markup, cue.lines))] for cue in cues]
    repeats = [_overlap(before, after) for before, after in pairwise([[], *shown])]
    scrolls = any(0 < count < len(lines) for count, lines in zip(repeats, shown, strict=True))
    times_words = any(WORD_TIME.search(line) for cue in cues for line in cue.lines)
    if not (times_words or (scrolls and sum(map(bool, repeats)) >= max(2, len(cues) / 2))):
        return cues  # Here a repeated line was said twice.
    return [
        replace(cue, lines=[*filter(without_markup, cue.lines)][count:])
        if count and not WORD_TIME.search(cue.lines[0])
        else cue
        for cue, count in zip(cues, repeats, strict=True)
    ]


def _overlap(before: list[str], after: list[str]) -> int:
    counts = range(min(len(before), len(after), MAX_ROLLING_LINES), 0, -1)
    return next((count for count in counts if before[-count:] == after[:count]), 0)


def _turns(cue: Cue) -> Iterator[Segment]:
    """A cue's text, split where another person begins."""
    for speaker, lines in voices(cue.lines):
        starts = [i for i, line in enumerate(lines) if i == 0 or _opens_turn(lines[i - 1], line)]
        for first, last in pairwise([*starts, len(lines)]):
            yield Segment(cue.start, cue.end, speaker or cue.speaker, " ".join(lines[first:last]))


def _opens_turn(previous: str, line: str) -> bool:
    label = LABEL.fullmatch(line)
    if label and is_name(label["name"]) and (ends_sentence(previous) or LABEL.match(previous)):
        return True
    return bool(NEW_SPEAKER.match(line))
