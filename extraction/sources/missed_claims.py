"""A claim that extraction missed, added by a person from its words in the transcript."""

import re

from django.contrib.auth.models import User
from django.db import transaction

from corrections.kinds import Stance
from emendo.errors import InvalidInput
from emendo.wording import fingerprint
from extraction import entities, jobs
from extraction.kinds import ClaimType, EntityType
from extraction.models import Entity, Source
from extraction.pipeline.quotes import locate
from extraction.pipeline.shapes import Finding, Span
from extraction.readers.cleaning import normalise, single_spaced
from extraction.review import decisions
from extraction.sources.editing import locked
from feedback.models import Verdict

# High, since a person thought it worth the trouble.
_IMPORTANCE = 8


@transaction.atomic
def add_claim(source: Source, user: User, quote: str, near: int = 0, text: str = "") -> Entity:
    """`near` tells apart the places where the same words are said. The claim counts as accepted."""
    source = locked(source)
    span = _place(single_spaced(normalise(quote)), source.text, near)
    quote = source.text[slice(*span)]
    finding = Finding(
        entity_type=EntityType.CLAIM,
        text=single_spaced(normalise(text)) or quote,
        importance=_IMPORTANCE,
        quote=quote,
        span=span,
        claim_type=ClaimType.FACTUAL,
        stance=Stance.ASSERTS,
    )
    claim = _already_there(source, finding)
    if claim is None:
        claim = Entity(source=source, run=source.latest_run, edited=True)
        entities.take_finding(claim, finding, source)
        entities.save(claim, source)
        # Gives it the vector by which later feedback finds it.
        jobs.rescreen_entity.enqueue(claim.pk)
    if claim.decision and claim.decision.verdict == Verdict.ACCEPT:
        return claim
    return decisions.decide(claim, user, Verdict.ACCEPT)


def _place(quote: str, text: str, near: int) -> Span:
    if not any(map(str.isalnum, quote)):
        raise InvalidInput("Select or type the words in which the claim was made.")
    exact = (found.span() for found in re.finditer(re.escape(quote), text))
    span = min(exact, key=lambda each: _distance(each, near), default=None)
    if span := span or locate(quote, text, near):
        return span
    raise InvalidInput("Those words are not in the transcript. Give them as they were said.")


def _distance(span: Span, near: int) -> tuple[bool, int]:
    """`near` is where the selection or its paragraph starts, so what follows it comes first."""
    return span[1] <= near, abs(span[0] - near)


def _already_there(source: Source, finding: Finding) -> Entity | None:
    """As after a second click, or when taste had discarded it."""
    assert finding.span
    start, end = finding.span
    claims = source.entities.current().filter(entity_type=EntityType.CLAIM)
    overlapping = claims.filter(quote_start__lt=end, quote_end__gt=start)
    wording = fingerprint(finding.text)
    return next((claim for claim in overlapping if fingerprint(claim.text) == wording), None)
