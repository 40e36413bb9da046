"""Finds people and organizations by named-entity recognition."""

import math
import re
from collections.abc import Sequence

from django.conf import settings

from emendo.encoders.names import Name, find_names
from extraction.builtin.vocabulary import Vocabulary, is_function_word, key, zipf
from extraction.kinds import EntityType
from extraction.pipeline.shapes import Finding
from extraction.sentences import Sentence
from extraction.transcript import Transcript

TYPES = {"PER": EntityType.PERSON, "ORG": EntityType.ORGANIZATION}

_HAS_INNER_CAPITAL = re.compile(r"\s[\"'(]?(?!I\b)[A-Z\u00c0-\u00de]")
_COURTESY = re.compile(r"\b(?:Mr|Mrs|Ms|Miss|Mister|Madam|Sir)\.? $")
_TITLE_BEFORE = re.compile(r"\b((?:[A-Z][a-z]+ )?(?:Dr\.|[A-Z][a-z]+|[A-Z]{3})) $")
_ROLE_AFTER = re.compile(r", (?:who is |who's )?(?:the|our|an?) ([^,.;?]{3,70})[,.;]")


def names(
    transcript: Transcript,
    vocabulary: Vocabulary,
    sentences: Sequence[Sentence],
    scores: Sequence[float],
) -> tuple[list[Finding], set[str]]:
    """The findings, and the key of every name seen, places included."""
    # Recognition is the slowest step, and needs a capital to find anything.
    chosen = [i for i, sentence in enumerate(sentences) if _may_hold_name(sentence.text)]
    speakers = {segment.speaker for segment in transcript.segments if segment.speaker}
    findings, seen = [], set()
    for index, found in zip(chosen, find_names([sentences[i].text for i in chosen]), strict=True):
        sentence = sentences[index]
        for name in found:
            text = sentence.text[name.start : name.end].strip(" .,-'")
            if name.label != "MISC":
                seen.add(key(text))
            if name.label in TYPES and _is_credible(name, text, vocabulary):
                findings.append(_finding(name, text, sentence, scores[index], vocabulary, speakers))
    return findings, seen


def _may_hold_name(sentence: str) -> bool:
    first_word = sentence.partition(" ")[0].strip(",.?!")
    return bool(_HAS_INNER_CAPITAL.search(sentence)) or not is_function_word(first_word)


def _is_credible(name: Name, text: str, vocabulary: Vocabulary) -> bool:
    """A word that the transcript mostly writes in lower case, or after "the", names no one."""
    uses = vocabulary.uses[key(text)]
    is_thing = name.label == "PER" and 3 * vocabulary.uses_after_article[key(text)] > uses
    return (
        name.confidence >= settings.EMENDO_NAME_MIN_CONFIDENCE
        and len(text) > 1
        and not text.islower()
        and not is_function_word(text.lower() if text.istitle() else "x")
        and 2 * vocabulary.lower_case_uses[key(text)] <= uses
        and not is_thing
    )


def _finding(
    name: Name,
    text: str,
    sentence: Sentence,
    score: float,
    vocabulary: Vocabulary,
    speakers: set[str],
) -> Finding:
    mentions, role, sureness = max(vocabulary.mentions(text), 1), "", 1.0
    if name.label == "PER":
        before, after = sentence.text[: name.start], sentence.text[name.end :]
        role = _role(before, after)
        speaker = [each for each in speakers if text == each or text in each.split()]
        text = speaker[0] if len(speaker) == 1 else text
        # A lone capitalised word is as often a product as a person.
        if not (role or speaker or " " in text or _COURTESY.search(before)):
            sureness = 0.6
    return Finding(
        entity_type=TYPES[name.label],
        text=text,
        importance=prominence(mentions, score, sureness * name.confidence),
        quote=sentence.text,
        span=(sentence.start, sentence.end),
        mentions=mentions,
        role=role,
    )


def prominence(mentions: int, sentence_score: float, sureness: float) -> float:
    """Importance of a name or term: how often it comes up, and in how weighty a sentence."""
    frequency = min(math.log2(1 + mentions) / 4, 1)
    return round(sureness * (2 + 3.5 * frequency + 3.5 * sentence_score), 2)


def _role(before: str, after: str) -> str:
    if apposition := _ROLE_AFTER.match(after):
        return apposition[1]
    title = _TITLE_BEFORE.search(before)
    if title is None or _COURTESY.search(before):
        return ""
    words = [word for word in title[1].split() if not is_function_word(word) and zipf(word) > 2.5]
    return " ".join(words)
