from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

Row = TypeVar("Row", bound=Model)


def page_of(request: Request, rows: QuerySet[Row], as_json: Callable[[Row], Any]) -> Response:
    """By id, so that rows added meanwhile shift nothing."""
    pages = CursorPagination()
    pages.ordering, pages.page_size = "id", settings.EMENDO_PAGE_SIZE
    page = pages.paginate_queryset(rows, request) or []
    return Response({"results": [as_json(row) for row in page], "next": pages.get_next_link()})
