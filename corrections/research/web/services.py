"""Asks a search service. The operator chose it, so it may be on a private address."""

from collections.abc import Callable
from typing import TypeVar

import httpx2
import tenacity
from django.conf import settings
from pydantic import BaseModel

from emendo.errors import PermanentError
from emendo.llm.failures import Transient
from emendo.llm.http_errors import retry_after
from emendo.llm.text import load_json

Body = TypeVar("Body", bound=BaseModel)
Result = TypeVar("Result")

_LONGEST_WAIT = 60


def with_retries(ask: Callable[[], Result]) -> Result:
    """Waits twice as long each time, or as long as the service asks."""

    def wait(state: tenacity.RetryCallState) -> float:
        doubling = settings.EMENDO_SEARCH_BACKOFF_SECONDS * 2.0 ** (state.attempt_number - 1)
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", 0)
        return min(max(doubling, asked), _LONGEST_WAIT)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(Transient),
        stop=tenacity.stop_after_attempt(settings.EMENDO_SEARCH_RETRIES + 1),
        wait=wait,
        reraise=True,
    )(ask)


def get_json(
    service: str,
    url: str,
    params: dict[str, str | int],
    shape: type[Body],
    advice: str,
    headers: dict[str, str] | None = None,
) -> Body:
    """One request. It follows no redirect, and its errors never quote the URL or the reply."""
    try:
        response = httpx2.get(
            url, params=params, headers=headers, timeout=settings.EMENDO_FETCH_SECONDS
        )
    except httpx2.HTTPError as error:
        raise Transient(f"Could not reach {service} ({type(error).__name__}).") from None
    except (httpx2.InvalidURL, UnicodeError):
        raise PermanentError(f"Could not ask {service}. {advice}") from None
    status = response.status_code
    if status in (408, 429) or status >= 500:
        raise Transient(f"{service} answered {status}.", retry_after(response))
    if status != 200:
        raise PermanentError(f"{service} answered {status}. {advice}")
    try:
        return shape.model_validate(load_json(response.text))
    except (ValueError, RecursionError):
        raise PermanentError(f"{service} sent something other than results. {advice}") from None
