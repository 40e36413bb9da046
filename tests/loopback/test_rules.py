"""The clients' tests mean little unless the server refuses what it should."""

import anthropic
import pytest

TEXT = {"type": "string"}
CACHED = {"type": "text", "text": "Rules.", "cache_control": {"type": "ephemeral"}}
USER = {"role": "user", "content": "Hello."}


def closed(**properties):
    return {"type": "object", "properties": properties, "additionalProperties": False}


def many(count, schema):
    return closed(**{f"field{number}": schema for number in range(count)})


def output(schema):
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


@pytest.mark.parametrize(
    ("extra", "complaint"),
    [
        ({"temperature": 0.3}, "temperature"),
        ({"top_p": 0.9}, "top_p"),
        ({"top_k": 5}, "top_k"),
        ({"tool_choice": {"type": "any"}}, "forced tool use"),
        ({"thinking": {"type": "enabled", "budget_tokens": 2000}}, "budget_tokens"),
        ({"messages": [USER, {"role": "assistant", "content": "{"}]}, "prefill"),
        ({"system": [CACHED] * 5}, "maximum of 4"),
        (output(closed(score={"type": "number", "maximum": 1})), "maximum"),
        (output(closed(tags={"type": "array", "items": TEXT, "minItems": 2})), "minItems"),
        (output(closed(inner={"type": "object"})), "additionalProperties"),
        (output(closed(inner={"$ref": "#"})), "Recursive"),
        (output(many(25, TEXT)), "optional"),
        (output(many(17, {"anyOf": [TEXT, {"type": "null"}]})), "union"),
    ],
)
def test_what_anthropic_refuses_is_refused(llm_server, extra, complaint):
    sdk = anthropic.Anthropic(api_key=llm_server.keys["anthropic"], base_url=llm_server.url)

    with sdk, pytest.raises(anthropic.BadRequestError, match=complaint):
        sdk.messages.create(
            model="claude-sonnet-5-6", max_tokens=10, messages=[USER], extra_body=extra
        )
