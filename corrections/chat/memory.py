"""The learned corrections that bear on a question."""

from django.conf import settings

from corrections.chat.rewording import same_question
from corrections.models import Correction
from corrections.models.correction import Basis
from corrections.verifier import checking, vectors
from emendo.wording import fingerprint

_CANDIDATES = 10
_TRUST: dict[str, int] = {Basis.MODERATOR: 2, Basis.EVIDENCE: 1}


def learned_answer(query: str) -> Correction | None:
    """Of several for the same question, the one with the firmest basis, and then the newest."""
    same = set(Correction.objects.learned().filter(question_fingerprint=fingerprint(query)))
    same |= {row for row, near in _nearest(query) if same_question(query, row.query, near)}
    ranked = sorted(same, key=lambda row: (_TRUST.get(row.basis, 0), row.pk), reverse=True)
    return next(filter(checking.still_stands, ranked), None)


def related(query: str) -> list[Correction]:
    near = [correction for correction, _ in _nearest(query)[: settings.EMENDO_VERIFIER_EVIDENCE]]
    return list(filter(checking.still_stands, near))


def _nearest(query: str) -> list[tuple[Correction, float]]:
    found = vectors.with_nearest_questions(Correction.objects.learned(), query, _CANDIDATES)
    return [pair for pair in found if pair[1] >= settings.EMENDO_VERIFIER_RELATED_SIMILARITY]
