"""Any server with OpenAI's Chat Completions API: Ollama, llama.cpp, vLLM."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import openai
from pydantic import BaseModel, Field, NonNegativeInt

from emendo.llm import ollama, transport
from emendo.llm.endpoint import Endpoint
from emendo.llm.failures import ParameterDropped
from emendo.llm.http_errors import connection_failure, status_failure
from emendo.llm.provider import Ending, Reply, Usage
from emendo.llm.question import Question
from emendo.llm.schema import strict_schema

_ENDINGS = {
    "stop": Ending.ANSWERED,
    "length": Ending.ANSWER_CUT,
    "content_filter": Ending.REFUSED,
}
# A parameter that some servers refuse, and the word by which their complaint is known.
_COMPLAINTS = {"temperature": "temperature", "max_tokens": "max_completion_tokens"}


class _PromptDetails(BaseModel):
    cached_tokens: NonNegativeInt | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt
    completion_tokens: NonNegativeInt
    prompt_tokens_details: _PromptDetails | None = None


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None
    system_fingerprint: str | None = None


class OpenAiApi:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._refused: set[str] = set()

    def send(self, question: Question[Any], paused: Sequence[Reply]) -> Reply:
        endpoint = self._endpoint
        request = self._request(question)
        try:
            with self._sdk() as sdk:
                response = sdk.chat.completions.with_raw_response.create(**request)
        except openai.APIStatusError as error:
            if error.status_code in (400, 422):
                self._drop_refused_parameter(request, error.response.text)
            raise status_failure(error.response, endpoint) from None
        except openai.APIConnectionError as error:
            raise connection_failure(error.__cause__, endpoint) from None
        completion = transport.read_body(response.http_response, _Completion, endpoint)
        reply = _reply(completion)
        if completion.system_fingerprint == ollama.FINGERPRINT and reply.usage:
            words = sum(len(message["content"].split()) for message in request["messages"])
            if ollama.overflowed(reply.usage, words, endpoint):
                return replace(reply, ending=Ending.PROMPT_CUT, reason="context_exceeded")
        return reply

    def _request(self, question: Question[Any]) -> dict[str, Any]:
        schema = strict_schema(question.reply)
        # Local servers enforce the schema but do not show it, or its descriptions, to the model.
        compact_schema = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
        system = f"{question.system}\n\nAnswer with JSON that fits this schema:\n{compact_schema}"
        # Ollama knows only the older name, and OpenAI's reasoning models only the newer.
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        request = {
            "model": self._endpoint.model,
            "messages": [
                {"role": "system", "content": system},
                {"role": "user", "content": question.user},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            },
            limit: question.max_tokens + self._endpoint.thinking_tokens,
        }
        if question.temperature is not None and "temperature" not in self._refused:
            request["temperature"] = question.temperature
        return request

    def _drop_refused_parameter(self, request: dict[str, Any], complaint: str) -> None:
        for parameter, word in _COMPLAINTS.items():
            if parameter in request and word in complaint.lower():
                self._refused.add(parameter)
                raise ParameterDropped(f"The server does not take {parameter}.") from None

    def _sdk(self) -> openai.OpenAI:
        return openai.OpenAI(
            api_key=transport.PLACEHOLDER_KEY,
            base_url=self._endpoint.base_url,
            http_client=transport.http_client(self._endpoint),
            timeout=transport.timeout(),
            max_retries=0,
        )


def _reply(completion: _Completion) -> Reply:
    choice = completion.choices[0]
    usage = _usage(completion.usage) if completion.usage else None
    reason = choice.finish_reason or "no reason given"
    ending = _ENDINGS.get(reason, Ending.UNUSABLE)
    if choice.message.refusal:
        ending, reason = Ending.REFUSED, "refusal"
    return Reply(ending, reason, choice.message.content or "", usage)


def _usage(usage: _Usage) -> Usage:
    details = usage.prompt_tokens_details or _PromptDetails()
    cached = min(details.cached_tokens or 0, usage.prompt_tokens)
    return Usage(
        input_tokens=usage.prompt_tokens - cached,
        cache_read_tokens=cached,
        output_tokens=usage.completion_tokens,
    )
