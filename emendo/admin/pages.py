"""For records that have a list with tabs, and a page of their own."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from emendo.admin.base import RecordAdmin


class PagesAdmin(RecordAdmin):
    # The list gets a tab for each value of this field, which must be in `list_filter` too.
    tab_field = ""
    list_before_template = "emendo/list_tabs.html"

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        context = (extra_context or {}) | {"list_tabs": self._tabs(request)}
        response: HttpResponse = super().changelist_view(request, context)
        return response

    def _tabs(self, request: HttpRequest) -> list[dict[str, Any]]:
        if not self.tab_field:
            return []
        choices = self.opts.get_field(self.tab_field).choices
        values = self.model.objects.order_by(self.tab_field).values_list(self.tab_field)
        counts = dict(values.annotate(Count("pk")))
        # These are the names that Django's own filters give their parameter.
        parameter = f"{self.tab_field}__exact" if choices else self.tab_field
        labels = dict(
            choices or ((value, value.replace("_", " ").capitalize()) for value in counts)
        )
        counts[None] = sum(counts.values())
        return [
            {
                "label": label,
                "count": counts.get(value, 0),
                "query": f"{parameter}={value}" if value else "",
                "is_current": request.GET.get(parameter) == value,
            }
            for value, label in ({None: "All"} | labels).items()
        ]


def as_typed(text: str) -> str:
    """A browser sends every line end as CRLF, which would count as a change."""
    return text.replace("\r\n", "\n")
