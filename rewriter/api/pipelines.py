from typing import Any

from django.http import Http404
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from emendo.api.access import require_moderator, token_of
from emendo.api.routing import Routes
from emendo.validation import parse
from rewriter import pipelines
from rewriter.models.pipeline import Pipeline


@api_view(["GET", "POST"])
def pipeline(request: Request, stage: str) -> Response:
    require_moderator(request)
    if request.method == "POST":
        given = parse(pipelines.Registration, request.data)
        registered = pipelines.register(stage, given, token_of(request).user)
        return Response({**_as_json(registered), "secret": registered.secret}, 201)
    found = Pipeline.objects.filter(stage=stage).first()
    if found is None:
        raise Http404(f"No pipeline is registered for the stage {stage!r}.")
    return Response(_as_json(found))


def _as_json(row: Pipeline) -> dict[str, Any]:
    return {
        "stage": row.stage,
        "url": row.url,
        "deterministic": row.deterministic,
        "cost_per_run": float(row.cost_per_run),
    }


ROUTES: Routes = {"pipelines/<slug:stage>": pipeline}
