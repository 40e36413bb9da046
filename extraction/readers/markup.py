"""The tags and entities of subtitles. Only known tags are removed, so `a < b` survives."""

import html
import re

from extraction.readers.cleaning import normalise, single_spaced

VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?: ([^<>]*))?>", re.IGNORECASE)
WORD_TIME = re.compile(r"<\d+:[\d:.]+>")
TAG = re.compile(
    r"</?(?:[bcisuv]|em|strong|ruby|rt)(?:\.[^\s<>]*)? ?>|</?(?:font|span|lang)\b[^<>]*>"
    rf"|{WORD_TIME.pattern}|\{{\\[^{{}}]*\}}|\{{/?[biu]\}}",
    re.IGNORECASE,
)
SPACE = re.compile(r"\\[Nh]|<br ?/?>")
ENTITY = re.compile(r"&#?\w{1,30};")


def without_markup(line: str) -> str:
    text = TAG.sub("", SPACE.sub(" ", VOICE.sub("", line)))
    # An entity can spell a control character, so the result is normalised again.
    return single_spaced(normalise(ENTITY.sub(lambda entity: html.unescape(entity[0]), text)))


def voices(lines: list[str]) -> list[tuple[str | None, list[str]]]:
    """A cue's lines without markup, grouped under the names in its `<v Name>` tags."""
    parts = VOICE.split("\n".join(lines))
    return [
        (without_markup(name or "") or None, [*filter(None, map(without_markup, text.split("\n")))])
        for name, text in zip([None, *parts[1::2]], parts[::2], strict=True)
    ]
