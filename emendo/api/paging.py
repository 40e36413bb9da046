import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from pydantic import BeforeValidator, Field
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from emendo.validation import Input, Moment

Row = TypeVar("Row", bound=Model)


def _with_sign(moment: str) -> str:
    """An unescaped "+01:00" arrives with a space for its sign."""
    return re.sub(r"(:[\d.]+) (\d\d:?\d\d)$", r"\1+\2", moment)


class Paging(Input):
    after: Annotated[int, Field(ge=0, description="Only rows with a greater id.")] = 0


class Since(Paging):
    since: Annotated[
        Moment,
        BeforeValidator(_with_sign),
        Field(description="Only rows changed at or after this time, which is UTC without a zone."),
    ] = None


def page_of(
    request: Request, query: Paging, rows: QuerySet[Row], as_json: Callable[[Row], Any]
) -> dict[str, Any]:
    """By id, so that rows added meanwhile shift nothing."""
    size = settings.EMENDO_PAGE_SIZE
    page = list(rows.filter(pk__gt=query.after).order_by("pk")[: size + 1])
    address = request.build_absolute_uri()
    following = replace_query_param(address, "after", page[size - 1].pk) if page[size:] else None
    return {"results": [as_json(row) for row in page[:size]], "next": following}


def only_page(results: Iterable[Any]) -> dict[str, Any]:
    """For a list that is always short."""
    return {"results": list(results), "next": None}
