"""Spot checks: entities drawn at random, and the taste's error rates that they measure.

The queue shows mostly what taste doubted, so its decisions alone say nothing of what taste lets
through or throws away. Each outcome of taste is therefore sampled by itself.
"""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count

from extraction.models.entity import Entity, EntityQuerySet
from extraction.models.review import SpotCheck
from feedback.models import Verdict
from feedback.taste.rules import Action

Outcome = SpotCheck.Outcome

_ACTIONS = {
    Outcome.KEPT: (Action.KEEP, Action.BOOST),
    Outcome.FLAGGED: (Action.FLAG,),
    Outcome.DISCARDED: (Action.DISCARD,),
}


@dataclass(frozen=True)
class Stratum:
    """The real entities that taste kept, flagged or discarded."""

    accepted: int
    rejected: int
    undecided: int
    checks_accepted: int
    checks_rejected: int

    @property
    def checked(self) -> int:
        return self.checks_accepted + self.checks_rejected

    @property
    def is_measured(self) -> bool:
        return bool(self.checked) or not self.undecided

    @property
    def rejects(self) -> float:
        """Those that people rejected, and the undecided in the proportion of the spot checks."""
        return self.rejected + self.undecided * self.checks_rejected / max(self.checked, 1)

    @property
    def accepts(self) -> float:
        return self.accepted + self.undecided * self.checks_accepted / max(self.checked, 1)


@dataclass(frozen=True)
class ErrorRates:
    """A rate is None until each outcome that has undecided entities has had a spot check."""

    kept: Stratum
    flagged: Stratum
    discarded: Stratum

    @property
    def checked(self) -> int:
        return self.kept.checked + self.flagged.checked + self.discarded.checked

    @property
    def hit_rate(self) -> float | None:
        """Of all that people would reject, the share that taste flags or discards."""
        return self._share(self.flagged.rejects + self.discarded.rejects, self.kept.rejects)

    @property
    def loss_rate(self) -> float | None:
        """Of all that people would accept, the share that taste flags or discards."""
        return self._share(self.flagged.accepts + self.discarded.accepts, self.kept.accepts)

    def _share(self, stopped: float, passed: float) -> float | None:
        is_measured = all(each.is_measured for each in (self.kept, self.flagged, self.discarded))
        return stopped / (stopped + passed) if is_measured and stopped + passed else None


def draw(available: EntityQuerySet) -> Entity | None:
    """One of them at random, from an outcome chosen at random, so that rare ones are measured."""
    for outcome in random.sample(list(Outcome), len(Outcome)):
        if entity := _draw_from(available.real(), _ACTIONS[outcome]):
            SpotCheck.objects.update_or_create(entity=entity, defaults={"outcome": outcome})
            return entity
    return None


def error_rates() -> ErrorRates:
    real = Entity.objects.real()
    undecided = dict(real.undecided().values_list("taste_action").annotate(count=Count("*")))
    # A decided entity is not screened again, so it still says what taste had made of it.
    ruled_on = real.filter(decision__isnull=False)
    decided = _tally(ruled_on, "taste_action")
    # They are few. Left to a join, PostgreSQL would read every decided entity to find them.
    drawn = list(SpotCheck.objects.values_list("entity", flat=True))
    checks = _tally(ruled_on.filter(pk__in=drawn), "spot_check__outcome")
    strata = {
        outcome.value: Stratum(
            accepted=sum(decided[action, Verdict.ACCEPT] for action in actions),
            rejected=sum(decided[action, Verdict.REJECT] for action in actions),
            undecided=sum(undecided.get(action, 0) for action in actions),
            checks_accepted=checks[outcome, Verdict.ACCEPT],
            checks_rejected=checks[outcome, Verdict.REJECT],
        )
        for outcome, actions in _ACTIONS.items()
    }
    return ErrorRates(**strata)


def _draw_from(available: EntityQuerySet, actions: Iterable[Action]) -> Entity | None:
    """The first lot from a random point on. `ORDER BY random()` would read every row."""
    for point in (random.random(), 0):
        onward = available.filter(lot__gte=point).order_by("lot").only("lot")
        firsts = [first for each in actions if (first := onward.filter(taste_action=each).first())]
        if firsts:
            return min(firsts, key=lambda entity: entity.lot)
    return None


def _tally(decided: EntityQuerySet, column: str) -> Counter[tuple[str, str]]:
    rows = decided.values_list(column, "decision__verdict").annotate(count=Count("*"))
    return Counter({(value, verdict): count for value, verdict, count in rows})
