"""Tells `Ana Ruiz: hello` from `The answer is simple: no`."""

import re
from collections import Counter
from collections.abc import Sequence

from extraction.readers.cleaning import ends_sentence

LABEL = re.compile(r"(?P<name>[^:\uff1a]{1,80}?) ?(?::(?: |$)|\uff1a)(?P<text>.*)")
AFFILIATION = re.compile(r" ?(\(.*\)|\[.*\]|[|@].*| - .*)")
PARTICLES = frozenset(
    [
        "al",
        "bin",
        "da",
        "de",
        "del",
        "der",
        "di",
        "du",
        "el",
        "for",
        "la",
        "le",
        "of",
        "the",
        "van",
        "von",
        "y",
    ]
)
PROSE_WORDS = frozenset(
    [
        "am",
        "are",
        "be",
        "been",
        "but",
        "had",
        "has",
        "have",
        "here",
        "here's",
        "i'm",
        "is",
        "it",
        "it's",
        "said",
        "says",
        "that",
        "that's",
        "there",
        "these",
        "they",
        "this",
        "was",
        "we",
        "were",
        "what",
        "what's",
        "you",
        "your",
    ]
)
# What introduces a remark rather than a person.
LEAD_INS = frozenset(
    [
        "actually",
        "again",
        "agenda",
        "also",
        "and",
        "background",
        "breaking",
        "but",
        "caution",
        "chapter",
        "conclusion",
        "correction",
        "disclaimer",
        "edit",
        "example",
        "fact",
        "figure",
        "finally",
        "first",
        "firstly",
        "however",
        "important",
        "item",
        "lesson",
        "listen",
        "look",
        "myth",
        "no",
        "note",
        "now",
        "okay",
        "one",
        "part",
        "please",
        "point",
        "problem",
        "ps",
        "quote",
        "reason",
        "remember",
        "reminder",
        "result",
        "rule",
        "second",
        "secondly",
        "section",
        "see",
        "so",
        "solution",
        "source",
        "step",
        "summary",
        "table",
        "third",
        "three",
        "tip",
        "today",
        "topic",
        "translation",
        "two",
        "update",
        "warning",
        "well",
        "yes",
    ]
)


def is_name(label: str) -> bool:
    """Written as a name is: `Dr. Ana de Souza`, `SPEAKER_01`, `Ana (Finance)`."""
    words = _words(label)
    return (
        could_be_name(label)
        and not words[0][0].islower()
        and all(word in PARTICLES or not word.islower() for word in words)
    )


def could_be_name(label: str) -> bool:
    """Screen names follow no rule, so this only rules out what reads as prose."""
    words = _words(label)
    lowered = [word.lower().replace("\u2019", "'").rstrip(",.") for word in words]
    return (
        0 < len(words) <= (12 if label.isupper() else 7)
        and label[0].isalnum()
        and any(map(str.isalpha, label))
        and not re.search(r'[!?;"\u201c<>]|\w{5}\. ', label)
        and not PROSE_WORDS.intersection(lowered)
        and not (lowered[0] in LEAD_INS and len(words) <= 2)
    )


def split_labels(lines: Sequence[str]) -> list[tuple[str | None, str]]:
    """Each line's speaker, if it names one, and the rest of it.

    One line rarely settles whether its label is a speaker, so the whole file is weighed.
    """
    labels = [LABEL.fullmatch(line) for line in lines]
    counts = Counter(label["name"] for label in labels if label and could_be_name(label["name"]))
    names = {name for name in counts if is_name(name)}
    handles = {name for name in counts if len(_words(name)) <= 2 or name in names}
    is_all_labelled = len(lines) > 1 and counts.total() >= 0.8 * len(lines)
    is_dialogue = sum(counts[name] for name in names) > 1

    def is_speaker(name: str, index: int) -> bool:
        if is_all_labelled:
            return name in handles or (counts[name] > 0 and (bool(names) or counts[name] > 1))
        if counts[name] > 1:
            return name in names or (name in handles and not name[0].isupper())
        if name not in names:
            return False
        if index == 0 or name.isupper():
            return True
        return (is_dialogue or len(_words(name)) > 1) and ends_sentence(lines[index - 1])

    return [
        (label["name"], label["text"])
        if label and is_speaker(label["name"], index)
        else (None, line)
        for index, (line, label) in enumerate(zip(lines, labels, strict=True))
    ]


def _words(label: str) -> list[str]:
    return AFFILIATION.sub("", label).split()
