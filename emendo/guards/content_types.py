"""Django reads Content-Type before any middleware, and fails on parameters that it cannot use."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils.http import parse_header_parameters


def without_bad_parameters(application: WSGIApplication) -> WSGIApplication:
    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = environ.get("CONTENT_TYPE", "")
        try:
            _, parameters = parse_header_parameters(given)
            # Some of Python's codecs, such as "hex", give no text.
            b"\xff".decode(parameters.get("charset", "utf-8"), "replace")
        except (LookupError, TypeError, ValueError):
            environ["CONTENT_TYPE"] = given.partition(";")[0]
        return application(environ, start_response)

    return guarded
