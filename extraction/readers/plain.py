"""Plain text: prose, or turns marked with speakers and times."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from extraction.readers.cleaning import ends_sentence, single_spaced, speech
from extraction.readers.header import RULE, read_header
from extraction.readers.speakers import could_be_name, is_name, split_labels
from extraction.readers.times import MERIDIEM, Timeline
from extraction.readers.title import without_title
from extraction.transcript import Segment, Transcript

TIME = rf"\d{{1,3}}:[0-5]\d(?::[0-5]\d)?(?:[.,]\d{{1,6}}(?![\d:]))?(?:{MERIDIEM})?"
STAMP = rf"(?P<bracket>[\[(])?(?P<start>{TIME})(?: ?[-\u2013,] ?(?P<end>{TIME}))?(?(bracket)[\])])"
LEADING_STAMP = re.compile(rf"{STAMP}(?::| [-\u2013\u2014|])?(?: (?P<text>.*))?")
NAME_AND_STAMP = re.compile(
    r"\[?(?P<name>[^:]{1,80}?)\]?(?::| [-\u2013\u2014|\u2022])? "
    rf"{STAMP}(?P<colon>:)?(?: (?P<text>.*))?"
)
# As in official records: "CHAIR POWELL. Good afternoon."
RECORD_LABEL = re.compile(
    r"((?:(?i:Mrs?|Ms|Dr)\.|The|[A-Z]{2,})(?: [A-Z][A-Z'-]+){1,4})\. (?=.*[a-z])(.*)"
)
NUMBERED = re.compile(r"speaker[ _]?\w{1,2}", re.IGNORECASE)
LIST_ITEM = re.compile(r"([-*\u2022]|\d{1,2}[.)]) ")
WRAPPED_LINE_LENGTHS = range(50, 101)


@dataclass(frozen=True)
class Line:
    text: str
    speaker: str | None = None
    start: str | None = None
    end: str | None = None


def read(text: str) -> Transcript:
    raw = text.split("\n")
    metadata, length = read_header(raw)
    texts = [_without_marks(single_spaced(line)) for line in raw[length:]]
    lines = _with_name_lines(_with_labels(_with_stamps(texts)))
    return without_title(Transcript(tuple(_segments(lines)), metadata))


def _without_marks(line: str) -> str:
    return "" if RULE.fullmatch(line) else re.sub(r"^>>+ ", "", line)


def _with_stamps(texts: list[str]) -> list[Line]:
    """A time that could be prose ("10:30 suits me") counts only where times are the habit."""
    readings = [_stamped(text) for text in texts]
    found = sum(map(bool, readings))
    is_habit = found >= max(2, sum(map(bool, texts)) / 10)
    return [
        reading[0] if reading and (reading[1] or is_habit) else Line(text)
        for text, reading in zip(texts, readings, strict=True)
    ]


def _stamped(text: str) -> tuple[Line, bool] | None:
    """The line with its time taken out, and whether that is beyond doubt."""
    if stamp := LEADING_STAMP.fullmatch(text):
        is_sure = bool(stamp["bracket"]) or not stamp["text"] or stamp["start"].count(":") == 2
        return Line(stamp["text"] or "", None, stamp["start"], stamp["end"]), is_sure
    if stamp := NAME_AND_STAMP.fullmatch(text):
        name, said = stamp["name"], stamp["text"] or ""
        is_marked = bool(stamp["bracket"] or stamp["colon"])
        is_handle = could_be_name(name) and (" " not in name or NUMBERED.fullmatch(name))
        # Unmarked, "Ana: 10:30" is an answer.
        is_heading = not said and not text.startswith(f"{name}:")
        if (is_name(name) or is_handle) and (is_marked or is_heading):
            return Line(said, name, stamp["start"], stamp["end"]), is_marked or " " in name
    return None


def _with_labels(lines: list[Line]) -> list[Line]:
    """Finds `Name: text` and `NAME. Text`."""
    records = [RECORD_LABEL.fullmatch(line.text) for line in lines]
    if sum(map(bool, records)) > 1:
        lines = [
            replace(line, speaker=record[1], text=record[2])
            if record and not line.speaker
            else line
            for line, record in zip(lines, records, strict=True)
        ]
    labels = split_labels(["" if line.speaker else line.text for line in lines])
    return [
        replace(line, speaker=name, text=text) if name else line
        for line, (name, text) in zip(lines, labels, strict=True)
    ]


def _with_name_lines(lines: list[Line]) -> list[Line]:
    """Finds names on a line of their own. Unlike headings, some of them come again."""
    if any(line.speaker for line in lines):
        return lines
    filled = [index for index, line in enumerate(lines) if line.text]
    candidates = {
        index: lines[index].text
        for index, following in pairwise(filled)
        if _could_be_name_line(lines[index], lines[following])
        if index == filled[0] or not lines[index - 1].text[-1:].isalnum()
    }
    counts = Counter(candidates.values())
    repeated = [name for name, count in counts.items() if count > 1]
    styles = {name.isupper() for name in repeated}
    speakers = {name for name in counts if name.isupper() in styles or NUMBERED.fullmatch(name)}
    return [
        replace(line, speaker=line.text, text="") if candidates.get(index) in speakers else line
        for index, line in enumerate(lines)
    ]


def _could_be_name_line(line: Line, following: Line) -> bool:
    text = line.text
    if len(text) > 120 or not (text[-1].isalnum() or text.endswith(")")) or not is_name(text):
        return False
    # Capitals mark a name only above text that is not in capitals itself.
    is_shouted = following.text.isupper() and len(following.text) > 5
    return not (line.start and following.start) and not is_shouted and text != text.lower()


def _segments(lines: list[Line]) -> Iterator[Segment]:
    timeline = Timeline()
    start = end = speaker = None
    is_time_spent = False
    for paragraph in _paragraphs(lines):
        first = paragraph[0]
        if first.start:
            start = timeline.seconds(first.start)
            end = timeline.seconds(first.end) if first.end else None
            is_time_spent = False
        elif first.speaker and is_time_spent:
            start = end = None
        speaker = first.speaker or speaker
        if text := speech(" ".join(line.text for line in paragraph)):
            is_time_spent = True
            yield Segment(start, end, speaker, text)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        if paragraphs and _is_wrapped(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _is_wrapped(before: Line, after: Line) -> bool:
    """Whether a line ended for lack of room, and not because a paragraph or heading did."""
    if after.speaker or after.start or not (before.text and after.text):
        return False
    if LIST_ITEM.match(after.text):
        return False
    if len(before.text) + len(before.speaker or "") in WRAPPED_LINE_LENGTHS:
        return True
    return not ends_sentence(before.text) and (after.text[0].islower() or before.text.endswith(","))
