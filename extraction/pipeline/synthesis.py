"""The synthesis stage: a summary and themes, each resting on claims that were kept."""

from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings

from extraction.kinds import EntityType
from extraction.pipeline.shapes import Kept, Setup, Statement


def points_for(text: str) -> int:
    """How many sentences the summary of a transcript this long should have."""
    extra = len(text.split()) // settings.EMENDO_SUMMARY_WORDS_PER_POINT
    return min(settings.EMENDO_SUMMARY_MIN_POINTS + extra, settings.EMENDO_SUMMARY_MAX_POINTS)


def synthesise(setup: Setup, title: str, kept: Sequence[Kept], points: int) -> list[Statement]:
    """A statement that cites no kept claim is dropped: nothing shows that it was said."""
    ranked = sorted(kept, key=lambda entity: -entity.importance)
    limit = points * settings.EMENDO_SUMMARY_CLAIMS_PER_POINT
    claims = [entity for entity in ranked if entity.entity_type == EntityType.CLAIM][:limit]
    others = [entity for entity in ranked if entity.entity_type != EntityType.CLAIM][:limit]
    if not claims:
        return []
    known = {claim.id for claim in claims}
    in_order = sorted([*claims, *others], key=lambda entity: entity.position)
    return [
        replace(statement, claim_ids=cited)
        for statement in setup.synthesiser.write(title, in_order, points)
        if statement.text and (cited := tuple(sorted(known.intersection(statement.claim_ids))))
    ]
