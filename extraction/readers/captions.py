"""SRT and WebVTT, which differ too little to need two readers.

Subtitle libraries follow the specifications, and so skip or reject cues that real tools write.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from emendo.errors import InvalidInput
from extraction.readers.cleaning import ends_sentence, fold, normalise, speech
from extraction.readers.header import read_header
from extraction.readers.speakers import LABEL, is_name, split_labels
from extraction.readers.times import OFFSET, seconds
from extraction.transcript import Segment, Transcript

SIGNATURE = re.compile(r"\s*WEBVTT\b", re.IGNORECASE)
TIME = rf"{OFFSET}|\d{{1,6}}\.\d{{1,20}}"
TIMING = re.compile(
    rf"\[?(?P<start>{TIME}) ?(?:[-\u2013\u2014]{{1,3}} ?>|\u2192) ?(?P<end>{TIME})\]?(?= |$)"
    r"(?: (?:align|line|position|region|size|vertical|[XY][12]|[ADLST]):\S*)*(?P<text>.*)"
)
BROKEN_TIMING = re.compile(r"[-\d:.,]*\d[:.,]\S* ?-->|[\d:.,]* ?--> ?\d+:|\d+:\d\S* .{0,9}-->")
NOT_SPEECH = re.compile(r"NOTE( |$)|(STYLE|REGION)$|WEBVTT\b|Region: |::cue")
VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?: ([^<>]*))?>", re.IGNORECASE)
WORD_TIME = re.compile(r"<\d+:[\d:.]+>")
MARKUP = re.compile(
    r"</?(?:[bcisuv]|em|strong|ruby|rt|br)(?:\.[^\s<>]*)? ?/?>|</?(?:font|span|lang)\b[^<>]*>"
    rf"|{WORD_TIME.pattern}|\{{\\[^{{}}]*\}}|\{{/?[biu]\}}",
    re.IGNORECASE,
)
NEW_SPEAKER = re.compile(r"^(?:>>+|[-\u2013\u2014](?![\d-])) ?")
DESCRIPTION = re.compile(r"\[[^\[\]]*\]|\([^a-z()\d]*\)")
MAX_ROLLING_LINES = 4


@dataclass(frozen=True)
class Cue:
    start: float | None
    end: float | None
    lines: list[str]


def recognises(text: str) -> bool:
    opening = map(fold, text.split("\n", 40)[:40])
    return bool(SIGNATURE.match(text)) or any(map(TIMING.match, opening))


def read(text: str) -> Transcript:
    lines = [fold(line) for line in text.split("\n")]
    is_webvtt = bool(SIGNATURE.match(text))
    first = text[: len(text) - len(text.lstrip())].count("\n") + 1 if is_webvtt else 0
    metadata, length = read_header(lines[first:])
    if not is_webvtt:
        lines[:length] = [""] * length  # Blanked, not removed, so that line numbers hold.
    cues = _without_rolled_lines(list(_cues(lines, is_webvtt)))
    return Transcript(tuple(_segments(cues)), metadata)


def _cues(lines: list[str], is_webvtt: bool) -> Iterator[Cue]:
    timings = dict(_timings(lines))
    is_numbered = (
        "".join(lines[: min(timings, default=0)][-2:]).isdigit()
        or any(
            index > 1 and lines[index - 1].isdigit() and not lines[index - 2] for index in timings
        )
        or any(index and lines[index - 1].isdigit() for index in list(timings)[:1])
    )
    for index, following in pairwise([-1, *timings, len(lines)]):
        body = lines[index + 1 : following]
        timing = timings.get(index)
        if following in timings:
            body = _without_identifier(body if timing else ["", *body], is_webvtt, is_numbered)
        blocks = [list(block) for filled, block in groupby(body, key=bool) if filled]
        if timing:
            is_attached = blocks and (body[0] or not NOT_SPEECH.match(blocks[0][0]))
            own = [timing["text"].strip(), *(blocks.pop(0) if is_attached else [])]
            yield Cue(seconds(timing["start"]), seconds(timing["end"]), [*filter(None, own)])
        # Players skip text that has no timing. Here it is kept, as it may be speech.
        for block in blocks:
            if not (is_webvtt and NOT_SPEECH.match(block[0])):
                yield Cue(None, None, block[1:] if is_numbered and block[0].isdigit() else block)


def _timings(lines: list[str]) -> Iterator[tuple[int, re.Match[str]]]:
    for index, line in enumerate(lines):
        if timing := TIMING.match(line):
            yield index, timing
        elif BROKEN_TIMING.match(line):
            raise InvalidInput(
                f"The cue timing on line {index + 1} cannot be read: {line[:60]!r}. "
                "Write it like 00:01:02.500 --> 00:01:05.000."
            )


def _without_identifier(body: list[str], is_webvtt: bool, is_numbered: bool) -> list[str]:
    """The lines between two timings, less the name or number of the second cue."""
    if not body:
        return body
    stands_alone = len(body) > 1 and not body[-2]
    is_number = is_numbered and body[-1].isdigit()
    is_code = bool(re.fullmatch(r"[\w/-]+", body[-1])) and not body[-1].isalpha()
    return body[:-1] if is_number or (stands_alone and (is_webvtt or is_code)) else body


def _without_rolled_lines(cues: list[Cue]) -> list[Cue]:
    """Automatic captions scroll: each cue shows again the last lines of the one before."""
    shown = [[text for line in cue.lines if (text := _without_markup(line))] for cue in cues]
    repeats = [_overlap(before, after) for before, after in pairwise([[], *shown])]
    scrolls = any(0 < count < len(lines) for count, lines in zip(repeats, shown, strict=True))
    times_words = any(WORD_TIME.search(line) for cue in cues for line in cue.lines)
    # In any other file, a repeated line was said twice.
    if not (times_words or (scrolls and sum(map(bool, repeats)) >= max(2, len(cues) / 2))):
        return cues
    return [
        replace(cue, lines=[*filter(_without_markup, cue.lines)][count:])
        if count and not WORD_TIME.search(cue.lines[0])
        else cue
        for cue, count in zip(cues, repeats, strict=True)
    ]


def _overlap(before: list[str], after: list[str]) -> int:
    counts = range(min(len(before), len(after), MAX_ROLLING_LINES), 0, -1)
    return next((count for count in counts if before[-count:] == after[:count]), 0)


def _segments(cues: list[Cue]) -> Iterator[Segment]:
    turns = [(turn, is_change) for cue in cues for turn, is_change in _turns(cue)]
    if not any(turn.speaker for turn, _ in turns):
        labels = split_labels([turn.text for turn, _ in turns])
        turns = [
            (replace(turn, speaker=name, text=text), is_change)
            for (turn, is_change), (name, text) in zip(turns, labels, strict=True)
        ]
    names = [turn.speaker for turn, _ in turns]
    # Some tools name the speaker of every cue, and leave it out when they do not know.
    names_every_cue = sum(a == b for a, b in pairwise(names) if a) > names.count(None)
    speaker = None
    for turn, is_change in turns:
        if turn.speaker or is_change or names_every_cue:
            speaker = turn.speaker
        if not DESCRIPTION.fullmatch(turn.text) and (text := speech(turn.text)):
            yield replace(turn, speaker=speaker, text=text)


def _turns(cue: Cue) -> Iterator[tuple[Segment, bool]]:
    """A cue's text, split where the speaker changes, and whether each part is such a change."""
    parts = VOICE.split(re.sub(r"\\N|<br ?/?>", "\n", "\n".join(cue.lines)))
    for voice, passage in zip([None, *parts[1::2]], parts[::2], strict=True):
        speaker = _without_markup(voice or "") or None
        lines = [*filter(None, map(_without_markup, passage.split("\n")))]
        starts = [i for i, line in enumerate(lines) if i == 0 or _opens_turn(lines[i - 1], line)]
        for first, last in pairwise([*starts, len(lines)]):
            text, marks = NEW_SPEAKER.subn("", " ".join(lines[first:last]))
            yield Segment(cue.start, cue.end, speaker, text), bool(marks)


def _opens_turn(previous: str, line: str) -> bool:
    label = LABEL.fullmatch(line)
    has_name = label and is_name(label["name"])
    return bool(
        NEW_SPEAKER.match(line) or (has_name and (ends_sentence(previous) or LABEL.match(previous)))
    )


def _without_markup(line: str) -> str:
    # Entities can spell control characters, hence the second normalising.
    return fold(normalise(html.unescape(MARKUP.sub("", line.replace("\\h", " ")))))
