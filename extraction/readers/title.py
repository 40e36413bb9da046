"""A bare title that someone typed above a transcript, which is no part of the speech."""

from dataclasses import replace
from itertools import takewhile

from extraction.readers.cleaning import ends_sentence
from extraction.transcript import Transcript

MAX_LINES = 3
MAX_LENGTH = 150


def could_be_title(line: str) -> bool:
    is_fragment = ends_sentence(line) or line[:1].islower() or line.endswith(",")
    return len(line) <= MAX_LENGTH and any(map(str.isalpha, line)) and not is_fragment


def without_title(transcript: Transcript) -> Transcript:
    """Takes out the few lines that have no speaker or time, above speech that has."""
    segments = transcript.segments
    bare = takewhile(lambda part: not part.speaker and part.start is part.end is None, segments)
    lines = [part.text for part in bare]
    if not 0 < len(lines) <= min(MAX_LINES, len(segments) - 1):
        return transcript
    found = {"title": lines[0]} | ({"description": " ".join(lines[1:])} if lines[1:] else {})
    # Under a header that has a title, they stay as speech, so that no word is lost.
    if not all(map(could_be_title, lines)) or found.keys() & transcript.metadata.keys():
        return transcript
    metadata = found | transcript.metadata
    return replace(transcript, segments=segments[len(lines) :], metadata=metadata)
