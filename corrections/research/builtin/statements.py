"""Tells what a page says in its own voice from what it quotes, and finds its rulings on those."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from corrections.research.builtin import cues
from corrections.research.prose import sentences
from corrections.research.shapes import Stance

GAP = " \u2026 "
# In sentences.
_LONGEST_CLAIM = 4
_PRONOUN = re.compile(r"^(?:It|He|She)\b(?!')")
_OPENING_NAME = re.compile(r"(?:[A-Z][\w'-]+ ){2,}")


class Voice(Enum):
    OWN = auto()
    # A headline may state the very claim that its page goes on to refute.
    UNCLEAR = auto()
    SPEECH = auto()
    RUMOUR = auto()


@dataclass
class Statement:
    sentence: str
    # The sentence without "Posts claim that" and the like.
    core: str
    voice: Voice
    place: int
    ruling: Stance | None = None
    # The sentence with its ruling, where that stands in another sentence.
    with_ruling: str = ""

    @property
    def excerpt(self) -> str:
        return self.with_ruling or self.sentence

    @property
    def is_asserted(self) -> bool:
        return self.voice is Voice.OWN and self.ruling is None


def statements(text: str, title: str = "") -> list[Statement]:
    headlines = sentences(title)
    found: list[Statement] = []
    # Those since the last ruling. The next ruling is on some of them.
    pending: list[Statement] = []
    for place, sentence in enumerate(headlines + sentences(text)):
        plain = cues.straightened(sentence)
        asked = bool(pending) and cues.is_question(pending[-1].core)
        points_back = cues.ruling_on_previous(plain, asked)
        ruling = points_back or cues.ruling_on_the_claim(plain)
        if ruling:
            for statement in _ruled_on(pending, bool(points_back), len(pending) == len(found)):
                joint = " " if statement.place == place - 1 else GAP
                statement.ruling, statement.with_ruling = (
                    ruling,
                    statement.sentence + joint + sentence,
                )
            _doubt_rest_of_claim(pending)
            pending = []
        # "That is false: it opened in 1987" also says what is so.
        if not ruling or len(plain.split()) > 6:
            statement = _statement(sentence, plain, place, place < len(headlines))
            if found and (name := _OPENING_NAME.match(found[-1].core)):
                statement.core = _PRONOUN.sub(name[0].strip(), statement.core)
            found.append(statement)
            pending.append(statement)
    return found


def _statement(sentence: str, plain: str, place: int, is_headline: bool) -> Statement:
    plain = cues.without_asides(plain)
    if within := cues.ruling_within(plain):
        return Statement(sentence, within[0], Voice.RUMOUR, place, within[1])
    if rumour := cues.rumour_in(plain):
        return Statement(sentence, rumour, Voice.RUMOUR, place)
    if speech := cues.speech_in(plain):
        return Statement(sentence, speech, Voice.SPEECH, place)
    voice = Voice.UNCLEAR if is_headline else Voice.OWN
    return Statement(sentence, cues.without_citation(plain), voice, place)


def _doubt_rest_of_claim(pending: list[Statement]) -> None:
    """Between "Claim:" and a rating close after it may stand evidence, or more of the claim."""
    is_inside = False
    for statement in pending[-_LONGEST_CLAIM:]:
        if is_inside and statement.voice is Voice.OWN:
            statement.voice = Voice.UNCLEAR
        is_inside |= cues.is_labelled_claim(statement.sentence)


def _ruled_on(pending: list[Statement], points_back: bool, is_first: bool) -> list[Statement]:
    """A ruling is on what the page quoted, not on the evidence that it gave in between."""
    if points_back and pending and pending[-1].voice in (Voice.SPEECH, Voice.RUMOUR):
        chosen = pending[-1:]
    elif labelled := [each for each in pending if cues.is_labelled_claim(each.sentence)]:
        chosen = labelled[-1:]
    elif rumours := [each for each in pending if each.voice is Voice.RUMOUR]:
        chosen = rumours
    elif speech := [each for each in pending if each.voice is Voice.SPEECH]:
        chosen = speech[:1]
    else:
        own = [each for each in pending if each.voice is Voice.OWN]
        # With nothing marked as quoted, only a lone sentence or a lone headline can be meant.
        is_plain = points_back or (is_first and len(own) <= 1)
        chosen = (own or pending)[-1:] if is_plain else []
    return [statement for statement in chosen if statement.ruling is None]
