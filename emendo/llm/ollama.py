"""Notices when Ollama ran out of context: it drops part of the prompt and answers all the same."""

import httpx2
from pydantic import BaseModel, ValidationError

from emendo.llm import transport
from emendo.llm.endpoint import Endpoint
from emendo.llm.provider import Usage

FINGERPRINT = "fp_ollama"
_USUAL_CONTEXTS = [2**power for power in range(11, 19)]


class _LoadedModel(BaseModel):
    name: str
    context_length: int


class _Loaded(BaseModel):
    models: list[_LoadedModel]


def overflowed(usage: Usage, prompt_words: int, endpoint: Endpoint) -> bool:
    # The count is of what was left, and no word takes less than a token.
    if 0 < usage.prompt_tokens < prompt_words:
        return True
    if context := _context_length(endpoint):
        # A growing answer pushes the prompt out too.
        return usage.prompt_tokens + usage.output_tokens > context
    return any(0 <= size - usage.prompt_tokens <= 1 for size in _USUAL_CONTEXTS)


def _context_length(endpoint: Endpoint) -> int | None:
    """Only Ollama's own API tells, and a proxy may not pass that on."""
    root = endpoint.base_url.rstrip("/").removesuffix("/v1")
    try:
        with transport.http_client(endpoint) as http:
            loaded = _Loaded.model_validate_json(http.get(f"{root}/api/ps").content)
    except (httpx2.HTTPError, ValidationError):
        return None
    lengths = {model.name: model.context_length for model in loaded.models}
    return lengths.get(endpoint.model) or lengths.get(f"{endpoint.model}:latest")
