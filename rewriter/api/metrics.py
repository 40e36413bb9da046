from typing import Annotated

from pydantic import Field
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from emendo.api.routing import Routes
from emendo.validation import Input, parse
from rewriter import metrics


class _Span(Input):
    weeks: Annotated[int, Field(ge=1, le=520)] = metrics.WEEKS


@api_view(["GET"])
def summary(request: Request) -> Response:
    return Response(metrics.summary(parse(_Span, request.GET.dict()).weeks))


ROUTES: Routes = {"metrics": summary}
