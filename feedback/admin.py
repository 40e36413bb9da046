from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.decorators import display

from emendo.admin.base import RecordAdmin, user_of
from emendo.admin.importing import ImportMixin
from feedback import teaching
from feedback.items import as_code
from feedback.models import Feedback, InboxItem, Reason, Remote, TasteModel


@admin.register(Feedback)
class FeedbackAdmin(ImportMixin, RecordAdmin):
    import_kind = "feedback"
    list_display = (
        *("entity_text", "entity_type", "shown_verdict", "reason_category"),
        *("origin", "reviewer", "standing", "entities_changed"),
    )
    list_filter = ("origin", "verdict", "entity_type", "standing", "owner")
    search_fields = ("entity_text", "=reviewer", "=external_id")
    exclude = ("identity", "digest", "fingerprint", "awaits_rescreen")
    actions = ("withdraw", "withdraw_reviewers", "withdraw_tokens", "restore")

    @display(description="Verdict", label={"accept": "success", "reject": "danger"})
    def shown_verdict(self, row: Feedback) -> str:
        return row.verdict

    @admin.action(description="Withdraw", permissions=["act"])
    def withdraw(self, request: HttpRequest, rows: QuerySet[Feedback]) -> None:
        self._do(request, rows, "Withdrawn", lambda: teaching.withdraw(rows, user_of(request)))

    @admin.action(description="Withdraw all that their reviewers taught", permissions=["act"])
    def withdraw_reviewers(self, request: HttpRequest, rows: QuerySet[Feedback]) -> None:
        withdraw = partial(teaching.withdraw_reviewers, rows, user_of(request))
        self._do(request, rows, "Withdrawn with all from the same reviewer", withdraw)

    @admin.action(description="Withdraw all that their tokens taught", permissions=["act"])
    def withdraw_tokens(self, request: HttpRequest, rows: QuerySet[Feedback]) -> None:
        withdraw = partial(teaching.withdraw_tokens, rows, user_of(request))
        self._do(request, rows, "Withdrawn with all from the same token", withdraw)

    @admin.action(description="Restore", permissions=["act"])
    def restore(self, request: HttpRequest, rows: QuerySet[Feedback]) -> None:
        self._do(request, rows, "Restored", lambda: teaching.restore(rows))

    @transaction.atomic
    def _do(
        self, request: HttpRequest, rows: QuerySet[Feedback], what: str, act: Callable[[], int]
    ) -> None:
        # Logged first, since afterwards the rows may no longer pass the list's filters.
        self.log_changes(request, rows.all(), f"{what}.")
        self.message_user(request, f"{what}: {act()}.")


class ReasonForm(forms.ModelForm[Reason]):
    """Spells the type and the code as feedback does, or the reason would match none."""

    def clean_entity_type(self) -> str:
        return str(as_code(self.cleaned_data["entity_type"]))

    def clean_code(self) -> str:
        return str(as_code(self.cleaned_data["code"]))


@admin.register(Reason)
class ReasonAdmin(ModelAdmin):
    form = ReasonForm
    list_display = ("label", "entity_type", "verdict", "code", "teaches", "position")
    list_filter = ("entity_type", "verdict", "teaches")
    ordering = ("entity_type", "verdict", "position")

    def save_model(self, request: HttpRequest, reason: Reason, form: Any, change: bool) -> None:
        super().save_model(request, reason, form, change)
        teaching.reasons_changed({reason.code, form.initial.get("code", reason.code)})

    def delete_model(self, request: HttpRequest, reason: Reason) -> None:
        self.delete_queryset(request, Reason.objects.filter(pk=reason.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, reasons: QuerySet[Reason]) -> None:
        codes = set(reasons.values_list("code", flat=True))
        reasons.delete()
        teaching.reasons_changed(codes)


@admin.register(TasteModel)
class TasteModelAdmin(RecordAdmin):
    list_display = (
        *("entity_type", "active", "example_count", "shown_caught", "shown_lost"),
        *("on_decisions", "encoder", "created_at"),
    )
    list_filter = ("active", "entity_type")
    exclude = ("parameters", "vector_ids")

    def get_queryset(self, request: HttpRequest) -> QuerySet[TasteModel]:
        return TasteModel.objects.defer(*self.exclude).select_related("encoder")

    @display(description="Rejects caught")
    def shown_caught(self, model: TasteModel) -> str:
        return f"{model.caught:.0%}"

    @display(description="Accepts lost")
    def shown_lost(self, model: TasteModel) -> str:
        return f"{model.lost:.0%}"


@admin.register(InboxItem)
class InboxItemAdmin(RecordAdmin):
    list_display = ("id", "origin", "owner", "status", "received_at", "error")
    list_filter = ("status", "origin")
    list_select_related = ("owner",)
    exclude = ("identity", "digest")


@admin.register(Remote)
class RemoteAdmin(RecordAdmin):
    list_display = ("address", "cursor", "pulled_at", "last_error")
