"""Every URL that is served, and every route of the API."""

import re

from django.urls import URLResolver, get_resolver


def patterns(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.callback


ROUTES = {
    f"{method} {route.path}": route
    for _, view in patterns()
    for method, route in getattr(view, "initkwargs", {}).get("routes", {}).items()
}


def address(route, rows, value=None):
    """Of the first row that is in stock for it, or of `value`."""

    def filled(_):
        return str(rows[route.path.partition("/")[0]][0] if value is None else value)

    return "/api/" + re.sub(r"<.*?>", filled, route.path)


def outcome(response):
    """Of a failure, which must have the one shape."""
    assert response["Content-Type"] == "application/json"
    (error,) = response.json().values()
    assert response.json() == {"error": {"code": error["code"], "message": error["message"]}}
    assert error["message"]
    return response.status_code, error["code"]
