"""Takes a page's ruling where it quotes the claim, and else what it states in its own voice."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings

from corrections.research.builtin.bearing import bearing
from corrections.research.builtin.comparing import Subject
from corrections.research.builtin.statements import Statement, statements
from corrections.research.shapes import Claim, Page, PageStance, Reading
from corrections.search.terms import terms
from emendo.encoders.embedding import embed
from emendo.errors import EmendoError, InvalidInput
from emendo.meaning import reads_as_english
from emendo.wording import words

# Of a page's statements, those that share most words with the claim are read.
_CLOSEST = 5
_OTHER_LANGUAGES = ("es", "pt", "fr", "de", "it", "nl", "pl", "tr", "id", "ru", "ar", "hi")


@dataclass(frozen=True)
class BuiltinJudge:
    encoder: str

    def require_readable(self, claim: Claim) -> None:
        if not _is_english(claim.text):
            raise InvalidInput(
                "The built-in engine reads English only. "
                "For this claim, set EMENDO_ENGINE to anthropic or openai."
            )

    def read(self, claim: Claim, pages: Sequence[Page]) -> list[Reading | EmendoError]:
        subject = Subject(claim.text)
        return [self._read(subject, page) for page in pages]

    def _read(self, subject: Subject, page: Page) -> Reading:
        said = statements(page.text, page.title)
        close = self._closest(subject, said)
        stances: dict[bool, dict[PageStance, Statement]] = {True: {}, False: {}}
        for statement in close:
            around = [page.title, *(s.sentence for s in said if 0 < statement.place - s.place <= 2)]
            if stance := bearing(subject, statement, set(terms(" ".join(around)))):
                stances[statement.is_asserted].setdefault(stance, statement)
        own, ruled = stances[True], stances[False]
        taken = ruled or own
        if not taken or (PageStance.SUPPORTS in taken and len(taken) > 1):
            return Reading(PageStance.NEUTRAL, close[0].excerpt if close else "")
        stance, statement = next(iter(taken.items()))
        finding = own.get(stance) or _explanation(subject, statement, said)
        return Reading(stance, statement.excerpt, finding.sentence if finding else "")

    def _closest(self, subject: Subject, said: list[Statement]) -> list[Statement]:
        ranked = sorted(said, key=lambda each: (-subject.overlap(each.core), not each.ruling))
        likely = [each for each in ranked[:_CLOSEST] if subject.overlap(each.core)]
        claim, *vectors = embed([subject.claim, *(each.core for each in likely)], self.encoder)
        return [
            statement
            for statement, vector in zip(likely, vectors, strict=True)
            if vector @ claim >= settings.EMENDO_RESEARCH_SUBJECT_SIMILARITY
        ]


def _is_english(claim: str) -> bool:
    """One rare word, such as a drug's name, must not make a short claim foreign."""
    from wordfreq import zipf_frequency

    def familiarity(language: str) -> float:
        return sum(zipf_frequency(word, language, "small") for word in words(claim))

    return reads_as_english(claim) or familiarity("en") > max(map(familiarity, _OTHER_LANGUAGES))


def _explanation(subject: Subject, ruled: Statement, said: list[Statement]) -> Statement | None:
    """Fact-checks go on to say what is so."""
    if ruled.is_asserted:
        return ruled
    following = (each for each in said if 0 < each.place - ruled.place <= 3 and each.is_asserted)
    return next((each for each in following if subject.overlap(each.core)), None)
