from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from unfold.decorators import display

from emendo.admin.base import RecordAdmin, user_of
from extraction.admin.forms import DecisionForm
from extraction.models import Entity
from extraction.review import decisions
from feedback.models import Verdict
from feedback.reasons import reasons_for


class ReviewFilter(admin.SimpleListFilter):
    title = "review"
    parameter_name = "review"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Undecided"), ("decided", "Decided"), ("gone", "Not found by a later run")]

    def queryset(self, request: HttpRequest, entities: QuerySet[Entity]) -> QuerySet[Entity]:
        conditions: dict[str | None, dict[str, Any]] = {
            "open": {"current": True, "decision": None},
            "decided": {"decision__isnull": False},
            "gone": {"current": False},
        }
        return entities.filter(**conditions.get(self.value(), {"current": True}))


@admin.register(Entity)
class EntityAdmin(RecordAdmin):
    """The list is the review queue: the likeliest to be kept come first."""

    list_display = ("text", "entity_type", "shown_state", "shown_score", "importance", "reason")
    list_filter = (ReviewFilter, "state", "entity_type", "critic_check")
    search_fields = ("text",)
    ordering = (F("keep_score").desc(nulls_last=True), "-id")
    actions = ("accept", "reject", "undo")
    readonly_fields = (
        *("source", "quote", "speaker", "state", "reason", "keep_score", "matched"),
        *("critic_check", "critic_reason", "run"),
    )
    fields = (*decisions.EDITABLE, *readonly_fields)

    def get_urls(self) -> list[URLPattern]:
        card = self.admin_site.admin_view(self.card)
        return [path("<int:pk>/card/", card, name="extraction_card"), *super().get_urls()]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_act_permission(request)

    def save_model(self, request: HttpRequest, entity: Entity, form: Any, change: bool) -> None:
        decisions.edit(entity, {name: form.cleaned_data[name] for name in form.changed_data})

    @display(
        description="State",
        ordering="state",
        label={"kept": "success", "flagged": "warning", "discarded": "danger"},
    )
    def shown_state(self, entity: Entity) -> str:
        return entity.state

    @display(description="Keep score", ordering="keep_score")
    def shown_score(self, entity: Entity) -> str | None:
        return None if entity.keep_score is None else f"{entity.keep_score:.2f}"

    def card(self, request: HttpRequest, pk: int) -> HttpResponse:
        """One entity as the source page shows it. Posting to it decides."""
        is_post, can_decide = request.method == "POST", self.has_change_permission(request)
        if not (can_decide if is_post else self.has_view_permission(request)):
            raise PermissionDenied
        entity, problem = get_object_or_404(Entity, pk=pk), ""
        if is_post:
            form = DecisionForm(request.POST, entity)
            if not form.is_valid():
                problem = " ".join(str(each) for errors in form.errors.values() for each in errors)
            elif form.cleaned_data["verdict"] == "undo":
                entity = decisions.undo(entity, user_of(request))
            else:
                entity = decisions.decide(entity, user_of(request), **form.cleaned_data)
        if not request.headers.get("HX-Request"):
            if problem:
                self.message_user(request, problem, messages.ERROR)
            return redirect("admin:extraction_source_change", entity.source_id)
        reasons = reasons_for(entity.entity_type)
        shown = {"entity": entity, "problem": problem, "reasons": reasons, "can_decide": can_decide}
        return self.page(request, "extraction/entity.html", **shown)

    @admin.action(description="Accept", permissions=["act"])
    def accept(self, request: HttpRequest, chosen: QuerySet[Entity]) -> None:
        self._decide_all(request, chosen, Verdict.ACCEPT)

    @admin.action(description="Reject", permissions=["act"])
    def reject(self, request: HttpRequest, chosen: QuerySet[Entity]) -> None:
        self._decide_all(request, chosen, Verdict.REJECT)

    @admin.action(description="Undo their decisions", permissions=["act"])
    def undo(self, request: HttpRequest, chosen: QuerySet[Entity]) -> None:
        undone = [decisions.undo(each, user_of(request)) for each in chosen.exclude(decision=None)]
        self.message_user(request, f"Undone: {len(undone)}.")

    def _decide_all(self, request: HttpRequest, chosen: QuerySet[Entity], verdict: str) -> None:
        decided = [decisions.decide(entity, user_of(request), verdict) for entity in chosen]
        self.message_user(request, f"{verdict.capitalize()}ed: {len(decided)}.")
