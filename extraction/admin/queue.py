"""The review queue's views: one item at a time. Each step replies with the next item."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from emendo.admin.base import RecordAdmin, user_of
from emendo.errors import EmendoError, InvalidInput
from extraction.admin import queue_page
from extraction.admin.review_forms import DecisionForm, ScopeForm, TypeForm, WordingForm
from extraction.models import Entity
from extraction.review import decisions, queue, steps


class QueueMixin(RecordAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("queue/", view(self.queue_view), name="extraction_entity_queue"),
            path("queue/steps/", view(self.steps_view), name="extraction_entity_steps"),
            path("queue/upcoming/", view(self.upcoming_view), name="extraction_entity_upcoming"),
            *super().get_urls(),
        ]

    def queue_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_act_permission(request):
            return self._list_instead(request)
        user, scope = user_of(request), ScopeForm(request.GET).scope()
        if request.method != "POST":
            shown = queue_page.frame(scope) | queue_page.desk(user, scope)
            return self.page(request, "extraction/queue/page.html", **shown)
        try:
            outcome = {"done": self._take_step(request, scope)}
        except EmendoError as error:
            outcome = {"problem": str(error)}
        shown = outcome | queue_page.desk(user, scope)
        return TemplateResponse(request, "extraction/queue/desk.html", shown)

    def steps_view(self, request: HttpRequest) -> HttpResponse:
        """Polled until the workers have said what else each decision settled."""
        if not self.has_act_permission(request):
            raise PermissionDenied
        shown = {"steps": queue_page.latest_steps(user_of(request))}
        return TemplateResponse(request, "extraction/queue/steps.html", shown)

    def upcoming_view(self, request: HttpRequest) -> HttpResponse:
        """Fetched while the moderator reads, so that a key can show it at once."""
        if not self.has_act_permission(request):
            raise PermissionDenied
        if shown := queue_page.upcoming(user_of(request), ScopeForm(request.GET).scope()):
            return TemplateResponse(request, "extraction/queue/item.html", shown)
        return HttpResponse()

    def _list_instead(self, request: HttpRequest) -> HttpResponse:
        """Someone who cannot decide must not hold an item."""
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        self.message_user(request, "These wait for a moderator.", messages.INFO)
        listing = reverse("admin:extraction_entity_changelist")
        return redirect(f"{listing}?review=open&state__exact=flagged")

    def _take_step(self, request: HttpRequest, scope: queue.Scope) -> str:
        user, step = user_of(request), request.POST.get("step", "")
        if step == "undo":
            return self._undo(request, scope)
        if step == "unskip":
            steps.unskip_all(user)
            return "What you skipped is back in your queue."
        entity = self.get_object(request, request.POST.get("entity", ""))
        if entity is None:
            raise InvalidInput("There is no such item.")
        if step == "skip":
            steps.skip(entity, user)
            return "Skipped."
        done = self._change(request, entity, step)
        self.log_change(request, entity, done)
        return done

    def _change(self, request: HttpRequest, entity: Entity, step: str) -> str:
        if step == "reported":
            steps.note_report(entity, user_of(request))
            return "Reported as false."
        if step in ("edit", "retype"):
            form = (WordingForm if step == "edit" else TypeForm)(request.POST)
            edited = decisions.edit(entity, form.checked())
            return "Edited." if step == "edit" else f"Type changed to {edited.entity_type}."
        # A button has one value, so a verdict carries its reason: "reject:trivial".
        verdict, _, reason = step.partition(":")
        given = {"verdict": verdict, "reason": reason, "notes": request.POST.get("notes")}
        choice = DecisionForm(given, entity).checked()
        return str(steps.decide(entity, user_of(request), **choice).decision)

    def _undo(self, request: HttpRequest, scope: queue.Scope) -> str:
        step = steps.undo_latest(user_of(request))
        if step.decision_id:
            self.log_change(request, step.entity, "Decision undone.")
        queue.hand_back(user_of(request), step.entity, scope)
        if step.kind == steps.Kind.REPORTED:
            return "It is back in the queue. Your report stands until its proposal is rejected."
        return "Undone."
