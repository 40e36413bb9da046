"""Gives every failure the shape {"error": {"code", "message"}}."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import APIException
from rest_framework.response import Response
from rest_framework.views import exception_handler

from emendo.causes import explain, is_disk_full
from emendo.errors import InvalidInput, WrongState
from emendo.redaction import redacted
from emendo.wording import storable

logger = logging.getLogger(__name__)


def error_body(code: str, message: str) -> dict[str, dict[str, str]]:
    return {"error": {"code": code, "message": redacted(storable(message))}}


def error_response(error: Exception, context: dict[str, Any]) -> Response:
    if isinstance(error, APIException):
        # DRF's own response has the right status and headers.
        response = exception_handler(error, context) or Response(status=error.status_code)
        response.data = error_body(error.default_code, str(error.detail))
        return response
    status, code, message = _describe(error)
    return Response(error_body(code, message), status)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return JsonResponse(error_body("not_found", "There is no such route."), status=404)


def _describe(error: Exception) -> tuple[int, str, str]:
    if isinstance(error, Http404):
        return 404, "not_found", str(error)
    if isinstance(error, RequestDataTooBig):
        return 413, "too_large", "The request is too large."
    if isinstance(error, InvalidInput | SuspiciousOperation):
        return 400, "invalid", str(error)
    if isinstance(error, WrongState):
        return 409, "wrong_state", str(error)
    if isinstance(error, RecursionError):
        return 400, "invalid", "The request is nested too deeply."
    if cause := explain(error):
        logger.warning("A request failed: %s", cause)
        return (507, "disk_full", cause) if is_disk_full(error) else (503, "unavailable", cause)
    logger.error("A request met an unexpected error.", exc_info=error)
    return 500, "internal", "Something went wrong. The server's log has the details."
