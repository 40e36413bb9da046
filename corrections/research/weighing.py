"""From what each page says to a verdict. No engine has a say in these rules."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings

from corrections.models import Research
from corrections.research import addresses, independence, timing
from corrections.research.builtin.statements import GAP
from corrections.research.credibility import Standing, Table
from corrections.research.shapes import Claim, Page, PageStance, Reading
from emendo.wording import words

Verdict = Research.Verdict

_VERDICTS = {
    PageStance.SUPPORTS: Verdict.TRUE,
    PageStance.REFUTES: Verdict.FALSE,
    PageStance.MISLEADING: Verdict.MISLEADING,
}
# How much of the remaining doubt a wholly credible source removes.
_DOUBT_REMOVED = 0.6


@dataclass(frozen=True)
class Source:
    page: Page
    reading: Reading
    standing: Standing
    # Why it does not count, though it takes a side.
    objection: str = ""

    @property
    def counts(self) -> bool:
        return self.reading.stance is not PageStance.NEUTRAL and not self.objection

    def as_json(self) -> dict[str, Any]:
        return {
            "url": self.page.url,
            "site": addresses.host_of(self.page.url),
            "title": self.page.title,
            "date": self.page.published and self.page.published.isoformat(),
            "excerpt": self.reading.excerpt,
            "finding": self.reading.finding,
            "stance": self.reading.stance.value,
            "credibility_score": self.standing.score,
            "credibility": self.standing.reason,
            "counted": self.counts,
            "note": self.objection,
            "document_id": self.page.document_id,
        }


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    confidence: float
    summary: str
    sources: list[Source]


def weigh(claim: Claim, read: Sequence[tuple[Page, Reading]], table: Table) -> Outcome:
    sources = [_checked(claim, page, reading, table) for page, reading in read if reading.excerpt]
    sources.sort(key=lambda each: (not each.counts, -each.standing.score, _is_copy(each.page)))
    # Before repeats are set aside: an owner who says both things is in disagreement too.
    credible = [each for each in sources if each.counts]
    sides = {each.reading.stance is PageStance.SUPPORTS for each in credible}
    sources = _without_repeats(claim, sources)
    counted = [each for each in sources if each.counts]
    needed = settings.EMENDO_RESEARCH_MIN_SOURCES
    if len(sides) > 1:
        return Outcome(Verdict.UNVERIFIED, 0, _disagreement(credible), sources)
    if len(counted) < needed:
        return Outcome(Verdict.UNVERIFIED, 0, _shortfall(counted, sources, needed), sources)
    stances = Counter(each.reading.stance for each in counted)
    # Between false and misleading, a tie goes to the milder.
    verdict = _VERDICTS[
        max(stances, key=lambda each: (stances[each], each is PageStance.MISLEADING))
    ]
    doubt = math.prod(1 - _DOUBT_REMOVED * each.standing.score for each in counted)
    summary = f"The claim is {verdict}, by {_tally(counted)}."
    return Outcome(verdict, round(min(1 - doubt, 0.99), 2), summary, sources)


def is_quoted_from(excerpt: str, page: Page) -> bool:
    """Word for word, whatever the case, spacing and punctuation. A gap may skip sentences."""
    text = f" {' '.join(words(page.whole))} "
    pieces = [" ".join(words(piece)) for piece in excerpt.split(GAP)]
    return any(pieces) and all(f" {piece} " in text for piece in pieces if piece)


def _checked(claim: Claim, page: Page, reading: Reading, table: Table) -> Source:
    standing = table.standing(page.url, is_document=page.document_id is not None)
    if not is_quoted_from(reading.excerpt, page):
        objection = "The excerpt that the engine gave is not in the page."
        return Source(page, Reading(PageStance.NEUTRAL), standing, objection)
    if not is_quoted_from(reading.finding, page):
        reading = replace(reading, finding="")
    if reading.stance is PageStance.NEUTRAL:
        return Source(page, reading, standing)
    if not standing.is_credible:
        return Source(page, reading, standing, "The site is not credible enough.")
    if addresses.hides_its_origin(page.url) and not page.publisher:
        return Source(page, reading, standing, "It is an archive's copy of an unnamed publisher.")
    return Source(page, reading, standing, timing.objection(claim, page, reading))


def _without_repeats(claim: Claim, sources: list[Source]) -> list[Source]:
    """Those that count come first in `sources`."""
    origins = [
        independence.origin_of(each.page, each.standing.owner, claim.text)
        for each in sources
        if each.counts
    ]
    marked = list(sources)
    for place, repeat in enumerate(independence.repeats(origins)):
        if repeat:
            first, link = addresses.host_of(sources[repeat[0]].page.url), repeat[1]
            marked[place] = replace(sources[place], objection=f"Counted once with {first}: {link}.")
    return marked


def _is_copy(page: Page) -> bool:
    return addresses.original(page.url) != page.url


def _tally(counted: Sequence[Source]) -> str:
    hosts = ", ".join(addresses.host_of(each.page.url) for each in counted)
    return f"{len(counted)} independent credible source{'s' * (len(counted) != 1)} ({hosts})"


def _disagreement(counted: Sequence[Source]) -> str:
    said = "; ".join(
        f"{addresses.host_of(each.page.url)} "
        + (
            "calls it misleading"
            if each.reading.stance is PageStance.MISLEADING
            else f"{each.reading.stance} it"
        )
        for each in counted
    )
    return f"Credible sources disagree about the claim, so a person must decide: {said}."


def _shortfall(counted: Sequence[Source], sources: Sequence[Source], needed: int) -> str:
    found = f"only {_tally(counted)}" if counted else "no credible source that takes a side"
    summary = f"Research needs {needed} independent credible sources that agree, and found {found}."
    if set_aside := sum(bool(each.objection) for each in sources):
        summary += (
            f" Pages set aside as repeats, not credible, out of date or misquoted: {set_aside}."
        )
    return summary
