"""Decisions on the entities that are ticked in the list."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from emendo.admin.base import RecordAdmin, user_of
from emendo.errors import EmendoError
from extraction.models import Entity
from extraction.review import decisions
from feedback.models import Reason, Verdict
from feedback.reasons import reasons_for


class BulkDecisionsMixin(RecordAdmin):
    actions = ("accept", "reject", "reject_with_reason", "restore", "undo")

    @admin.action(description="Accept", permissions=["act"])
    def accept(self, request: HttpRequest, chosen: QuerySet[Entity]) -> None:
        user = user_of(request)
        self._each(request, chosen, "Accepted", lambda e: decisions.decide(e, user, Verdict.ACCEPT))

    @admin.action(description="Reject", permissions=["act"])
    def reject(self, request: HttpRequest, chosen: QuerySet[Entity], reason: str = "") -> None:
        user, verdict = user_of(request), Verdict.REJECT
        self._each(
            request, chosen, "Rejected", lambda e: decisions.decide(e, user, verdict, reason)
        )

    @admin.action(description="Reject with a reason…", permissions=["act"])
    def reject_with_reason(
        self, request: HttpRequest, chosen: QuerySet[Entity]
    ) -> HttpResponse | None:
        if not (entities := self._within_limit(request, chosen)):
            return None
        reasons = _shared_reasons({entity.entity_type for entity in entities})
        if (code := request.POST.get("reason")) in {reason.code for reason in reasons}:
            self.reject(request, chosen, str(code))
            return None
        shown = {"title": "Reject with a reason", "entities": entities, "reasons": reasons}
        return self.page(request, "extraction/reject_many.html", **shown)

    @admin.action(description="Restore from the bin", permissions=["act"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Entity]) -> None:
        user, discards = user_of(request), chosen.filter(state=Entity.State.DISCARDED)
        self._each(request, discards, "Restored", lambda e: decisions.restore(e, user))

    @admin.action(description="Undo their decisions", permissions=["act"])
    def undo(self, request: HttpRequest, chosen: QuerySet[Entity]) -> None:
        user, decided = user_of(request), chosen.exclude(decision=None)
        self._each(request, decided, "Undone", lambda e: decisions.undo(e, user))

    def _each(
        self,
        request: HttpRequest,
        chosen: QuerySet[Entity],
        done: str,
        change: Callable[[Entity], Entity],
    ) -> None:
        if (entities := self._within_limit(request, chosen)) is None:
            return
        changed = []
        for entity in entities:
            try:
                changed.append(change(entity))
            except EmendoError as error:
                self.message_user(request, str(error), messages.ERROR)
        self.log_changes(request, changed, f"{done}.")
        self.message_user(request, f"{done}: {len(changed)}.", messages.SUCCESS)

    def _within_limit(self, request: HttpRequest, chosen: QuerySet[Entity]) -> list[Entity] | None:
        """Each decision teaches, so a slip of "select all" could do a great deal of harm."""
        limit = settings.EMENDO_BULK_DECISIONS
        entities = list(chosen[: limit + 1])
        if len(entities) <= limit:
            return entities
        refusal = f"Nothing was changed: choose at most {limit:,} at a time."
        self.message_user(request, refusal, messages.ERROR)
        return None


def _shared_reasons(entity_types: set[str]) -> list[Reason]:
    first, *others = (
        list(reasons_for(each).filter(verdict=Verdict.REJECT)) for each in entity_types
    )
    codes = [{reason.code for reason in reasons} for reasons in others]
    return [reason for reason in first if all(reason.code in each for each in codes)]
