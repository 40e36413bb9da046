from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from unfold.decorators import display

from emendo.admin.base import RecordAdmin, user_of
from emendo.errors import EmendoError
from extraction import results
from extraction.admin.forms import SourceForm
from extraction.kinds import HEADINGS, EntityType, PointKind
from extraction.models import Entity, Source
from extraction.runs import starting
from feedback.reasons import reasons_for

_PAGE_SIZE = 50


@admin.register(Source)
class SourceAdmin(RecordAdmin):
    list_display = ("title", "status", "run__engine", "owner", "created_at")
    list_filter = ("run__status", "run__engine")
    search_fields = ("title",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Source]:
        return Source.objects.select_related("run", "owner").defer("text", "segments")

    def get_urls(self) -> list[URLPattern]:
        views = {"reprocess": self.reprocess, "retry": require_POST(self.retry)}
        own = [
            path(f"<int:pk>/{name}/", self.admin_site.admin_view(view), name=f"extraction_{name}")
            for name, view in views.items()
        ]
        return [*own, *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return user_of(request).has_perm("extraction.add_source")

    @display(label={"done": "success", "failed": "danger", "processing": "info"})
    def status(self, source: Source) -> str:
        return source.latest_run.status

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
        if form.is_valid():
            given = form.cleaned_data
            try:
                source = starting.submit(
                    given["transcript"],
                    metadata=given["metadata"],
                    name=given["file"].name if given["file"] else "",
                    owner=user_of(request),
                )
                return _back_to(source)
            except EmendoError as error:
                form.add_error(None, str(error))
        return self.page(request, "extraction/add_source.html", title="Add a source", form=form)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        source = self._source(request, object_id, self.has_view_permission(request))
        run, points = source.latest_run, results.standing_points(source)
        if request.headers.get("HX-Request") and not run.is_live:
            return HttpResponse(headers={"HX-Refresh": "true"})
        return self.page(
            request,
            "extraction/progress.html"
            if request.headers.get("HX-Request")
            else "extraction/source.html",
            title=source.title,
            original=source,
            run=run,
            progress=results.progress(run),
            cost=results.cost(run),
            stats=results.stage_stats(run),
            summary=[point for point in points if point.kind == PointKind.SUMMARY],
            themes=[point for point in points if point.kind == PointKind.THEME],
            can_act=self.has_act_permission(request),
            **_entity_list(request, source),
        )

    def reprocess(self, request: HttpRequest, pk: int) -> HttpResponse:
        source = self._source(request, pk, self.has_act_permission(request))
        try:
            if request.method == "POST":
                starting.reprocess(source, request.POST.get("engine", ""))
                return _back_to(source)
            offers = starting.offers(source)
        except EmendoError as error:
            self.message_user(request, str(error), messages.ERROR)
            return _back_to(source)
        template = "extraction/reprocess.html"
        return self.page(request, template, title="Reprocess", original=source, offers=offers)

    def retry(self, request: HttpRequest, pk: int) -> HttpResponse:
        source = self._source(request, pk, self.has_act_permission(request))
        starting.retry(source)
        return _back_to(source)

    def _source(self, request: HttpRequest, pk: int | str, is_allowed: bool) -> Source:
        if not is_allowed:
            raise PermissionDenied
        source: Source | None = self.get_object(request, str(pk))
        if source is None:
            raise Http404
        return source


def _back_to(source: Source) -> HttpResponse:
    return redirect("admin:extraction_source_change", source.pk)


def _entity_list(request: HttpRequest, source: Source) -> dict[str, Any]:
    asked = request.GET.get("type")
    shown_type = asked if asked in EntityType.values else EntityType.CLAIM
    current = source.entities.current()
    counts = dict(current.values_list("entity_type").annotate(Count("pk")))
    shown = current.filter(entity_type=shown_type).select_related("decision__feedback")
    ranked, page = shown.by_importance(), request.GET.get("page", 1)
    if cited := request.GET.get("claim"):
        ids = [str(pk) for pk in ranked.values_list("pk", flat=True)]
        page = ids.index(cited) // _PAGE_SIZE + 1 if cited in ids else 1
    return {
        "shown_type": shown_type,
        "tabs": [(kind, heading, counts.get(kind, 0)) for kind, heading in HEADINGS.items()],
        "entities": Paginator(ranked, _PAGE_SIZE).get_page(page),
        "reasons": list(reasons_for(shown_type)),
        "can_decide": admin.site.get_model_admin(Entity).has_change_permission(request),
    }
