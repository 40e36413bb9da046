"""Posts one message, by webhook or as a bot. No error names the address, which is a secret."""

from collections.abc import Mapping
from http import HTTPStatus
from http.client import HTTPException
from typing import Any

from django.conf import settings

from emendo.errors import EmendoError, InvalidInput
from emendo.validation import is_web_address

# The Web API sends these with status 200.
_PASSING_ERRORS = ("ratelimited", "internal_error", "service_unavailable", "request_timeout")


class SlackDown(EmendoError):
    """Waiting will cure it."""

    def __init__(self, reason: str, retry_after: int = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


def is_configured() -> bool:
    return bool(settings.SLACK_WEBHOOK_URL or settings.SLACK_BOT_TOKEN)


def post(message: Mapping[str, Any]) -> None:
    # The SDK's own retries are off: they block the worker, and the job does the same better.
    send = _by_webhook if settings.SLACK_WEBHOOK_URL else _as_bot
    try:
        send({**message, "unfurl_links": False, "unfurl_media": False})
    except (OSError, HTTPException) as error:
        raise SlackDown(f"Slack cannot be reached ({type(error).__name__}).") from None


def _by_webhook(message: dict[str, Any]) -> None:
    from slack_sdk.webhook import WebhookClient

    if not is_web_address(settings.SLACK_WEBHOOK_URL):
        raise InvalidInput("SLACK_WEBHOOK_URL must start with https://.")
    client = WebhookClient(
        settings.SLACK_WEBHOOK_URL, timeout=settings.EMENDO_SLACK_TIMEOUT_SECONDS, retry_handlers=[]
    )
    reply = client.send_dict(message)
    if reply.status_code >= HTTPStatus.MULTIPLE_CHOICES:
        raise _failure(reply.status_code, reply.body, reply.headers, "SLACK_WEBHOOK_URL")
    if reply.body.lstrip().startswith("<"):
        raise SlackDown("A web page answered in Slack's place, as a proxy's does.")


def _as_bot(message: dict[str, Any]) -> None:
    from slack_sdk import WebClient
    from slack_sdk.errors import SlackApiError

    if not (settings.SLACK_BOT_TOKEN and settings.SLACK_CHANNEL):
        raise InvalidInput("Set SLACK_WEBHOOK_URL, or both SLACK_BOT_TOKEN and SLACK_CHANNEL.")
    client = WebClient(
        settings.SLACK_BOT_TOKEN,
        base_url=settings.EMENDO_SLACK_API_URL,
        timeout=settings.EMENDO_SLACK_TIMEOUT_SECONDS,
        retry_handlers=[],
    )
    try:
        client.chat_postMessage(channel=settings.SLACK_CHANNEL, **message)
    except SlackApiError as error:
        reply, suspects = error.response, "SLACK_BOT_TOKEN and SLACK_CHANNEL"
        raise _failure(reply.status_code, reply.get("error", ""), reply.headers, suspects) from None


def _failure(status: int, code: str, headers: Mapping[str, Any], suspects: str) -> EmendoError:
    named = f"status {status}, {code}" if code.isidentifier() else f"status {status}"
    busy = status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_TIMEOUT)
    if busy or status >= HTTPStatus.INTERNAL_SERVER_ERROR or code in _PASSING_ERRORS:
        wait = str({name.lower(): value for name, value in headers.items()}.get("retry-after"))
        return SlackDown(
            f"Slack is not taking messages ({named}).", int(wait) if wait.isdecimal() else 0
        )
    return EmendoError(f"Slack refused the message ({named}). Check {suspects}.")
