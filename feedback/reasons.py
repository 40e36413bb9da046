"""The lists of reasons, one for each type and verdict."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from feedback.models import Reason


def reasons_for(entity_type: str) -> QuerySet[Reason]:
    """A type's own reason stands in for the one of the same code that is for every type."""
    own = Reason.objects.filter(
        entity_type=entity_type, verdict=OuterRef("verdict"), code=OuterRef("code")
    )
    listed = Q(entity_type=entity_type) | Q(~Exists(own), entity_type="")
    return Reason.objects.filter(listed).order_by("-verdict", "position", "id")


class LocalReasons:
    """Tells the reasons that concern one transcript only. One that is not listed teaches."""

    def __init__(self) -> None:
        self._teaches = {
            (reason.entity_type, reason.verdict, reason.code): reason.teaches
            for reason in Reason.objects.all()
        }

    def covers(self, entity_type: str, verdict: str, code: str) -> bool:
        for_every_type = self._teaches.get(("", verdict, code), True)
        return not self._teaches.get((entity_type, verdict, code), for_every_type)
