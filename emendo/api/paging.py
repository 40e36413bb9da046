from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from emendo.validation import Input, parse

Row = TypeVar("Row", bound=Model)


class _Place(Input):
    after: Annotated[int, Field(ge=0)] = 0


def page_of(request: Request, rows: QuerySet[Row], as_json: Callable[[Row], Any]) -> Response:
    """By id, so that rows added meanwhile shift nothing."""
    size, after = settings.EMENDO_PAGE_SIZE, parse(_Place, request.GET.dict()).after
    page = list(rows.filter(pk__gt=after).order_by("pk")[: size + 1])
    address = request.build_absolute_uri()
    following = replace_query_param(address, "after", page[size - 1].pk) if page[size:] else None
    return Response({"results": [as_json(row) for row in page[:size]], "next": following})
