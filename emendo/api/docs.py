"""The schema and the page that shows it. Neither holds any data, so neither needs a token."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from rest_framework.request import Request

from emendo.api.routing import Who, route

_ONLY_FROM_HERE = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


@route("GET schema", "The OpenAPI document", None, who=Who.ANYONE)
def schema(request: Request) -> Any:
    return _generated()


@route("GET docs", "The page on which to read and try the routes", None, who=Who.ANYONE)
def page(request: Request) -> HttpResponse:
    response = render(request, "emendo/api_docs.html")
    response["Content-Security-Policy"] = _ONLY_FROM_HERE
    return response


@cache
def _generated() -> Any:
    from drf_spectacular.generators import SchemaGenerator

    return SchemaGenerator().get_schema(public=True)
