from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET
from prometheus_client import CONTENT_TYPE_LATEST

from emendo import tokens
from emendo.operations import metrics


@require_GET
def prometheus(request: HttpRequest) -> HttpResponse:
    """Any token will do, so that the scraper need hold no moderator's."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or tokens.find(secret.strip()) is None:
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)
