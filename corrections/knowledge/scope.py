from dataclasses import dataclass

from django.db.models import Q

from corrections.models import Fact
from corrections.models.fact import FactQuerySet


@dataclass(frozen=True)
class Scope:
    """The facts that a search may see: the active ones, and any drafts under test.

    Samples and real data never meet.
    """

    sample: bool = False
    drafts: frozenset[int] = frozenset()
    without: frozenset[int] = frozenset()

    def facts(self) -> FactQuerySet:
        seen = Q(status=Fact.Status.ACTIVE) | Q(pk__in=self.drafts)
        return Fact.objects.filter(seen, is_sample=self.sample).exclude(pk__in=self.without)


LIVE = Scope()
