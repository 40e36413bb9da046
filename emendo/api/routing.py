from collections.abc import Callable

from django.http import HttpResponseBase
from django.urls import URLPattern, path

Routes = dict[str, Callable[..., HttpResponseBase]]


def routes(views: Routes) -> list[URLPattern]:
    """Each route with and without a final slash: a redirect would lose a POST's body."""
    return [path(route + end, view) for route, view in views.items() for end in ("", "/")]
