"""Tells what a page says in its own voice from what it quotes, and finds its rulings on those."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from corrections.research.builtin import cues, tidying, voices
from corrections.research.builtin.comparing import is_negated
from corrections.research.prose import sentences
from corrections.research.shapes import PageStance

GAP = " \u2026 "
# In sentences.
_LONGEST_CLAIM = 4
_PRONOUN = re.compile(r"^(?:It|He|She|(?:However,|But|Yet) (?:it|he|she))\b(?!')")
# A name, or the few words before the verb.
_SUBJECT = re.compile(r"(?:[A-Z][\w'-]+ ){2,}|[A-Z](?:[\w'-]+ ){2,4}?(?=(?:is|was|has) )")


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
    ruling: PageStance | None = None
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
        plain = tidying.straightened(sentence)
        ruling, points_back = _ruling_in(plain, pending)
        if ruling:
            meant = _ruled_on(pending, points_back, len(pending) == len(found))
            if not meant and ruling is not PageStance.SUPPORTS:
                _doubt(pending[-1:])
            for statement in meant:
                if _stands_apart(statement, plain):
                    _doubt([statement])
                    continue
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
            if found and (subject := _SUBJECT.match(found[-1].core)):
                statement.core = _PRONOUN.sub(subject[0].strip(), statement.core)
            found.append(statement)
            pending.append(statement)
    return found


def _ruling_in(plain: str, pending: list[Statement]) -> tuple[PageStance | None, bool]:
    """Also says whether it is on the sentence just before."""
    last = pending[-1] if pending else None
    is_rumour = last and last.voice is Voice.RUMOUR and last.ruling is None
    rumour = tidying.straightened(last.sentence) if last and is_rumour else ""
    for said in (plain, voices.conclusion_in(plain) if rumour else ""):
        if ruling := cues.ruling_on_previous(said, rumour):
            return ruling, True
        if ruling := cues.ruling_on_the_claim(said):
            return ruling, False
    return None, False


def _stands_apart(statement: Statement, ruling: str) -> bool:
    """Whether a sentence that is not marked as quoted may be the page's answer to the claim."""
    if statement.voice is Voice.UNCLEAR:
        return is_negated(statement.core)
    return statement.voice is Voice.OWN and cues.may_mean_another_claim(ruling, statement.core)


def _doubt(before_a_ruling: list[Statement]) -> None:
    """Unless it is a denial, such a sentence may be the claim, in a layout that is not known."""
    for statement in before_a_ruling:
        if statement.voice is Voice.OWN and not is_negated(statement.core):
            statement.voice = Voice.UNCLEAR


def _statement(sentence: str, plain: str, place: int, is_headline: bool) -> Statement:
    plain = tidying.without_asides(plain)
    if within := cues.ruling_within(plain):
        return Statement(sentence, within[0], Voice.RUMOUR, place, within[1])
    if rumour := voices.rumour_in(plain):
        return Statement(sentence, rumour, Voice.RUMOUR, place)
    if speech := voices.speech_in(plain):
        return Statement(sentence, speech, Voice.SPEECH, place)
    voice = Voice.UNCLEAR if is_headline else Voice.OWN
    return Statement(sentence, voices.without_citation(plain), voice, place)


def _doubt_rest_of_claim(pending: list[Statement]) -> None:
    """Between "Claim:" and a rating close after it may stand evidence, or more of the claim."""
    is_inside = False
    for statement in pending[-_LONGEST_CLAIM:]:
        if is_inside and statement.voice is Voice.OWN:
            statement.voice = Voice.UNCLEAR
        is_inside |= voices.is_labelled_claim(statement.sentence)


def _ruled_on(pending: list[Statement], points_back: bool, is_first: bool) -> list[Statement]:
    """A ruling is on what the page quoted, not on the evidence that it gave in between."""
    if points_back and pending and pending[-1].voice in (Voice.SPEECH, Voice.RUMOUR):
        chosen = pending[-1:]
    elif labelled := [each for each in pending if voices.is_labelled_claim(each.sentence)]:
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
