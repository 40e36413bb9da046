"""Makes text safe on its way into a prompt, and on its way from a reply to the database."""

import json
import re
from typing import Any

from emendo.wording import storable

# Tags, chat templates' tokens (<|im_end|>, [INST]), code fences, and line breaks that JSON allows.
_DELIMITERS = re.compile(r"[<>`\uff1c\uff1e\x85\u2028\u2029]|\[(?=/?(?:INST|SYSTEM_PROMPT)\])")


def as_data(value: object) -> str:
    """One line of JSON, in which users' text can neither close a delimiter nor forge one."""
    line = storable(json.dumps(value, ensure_ascii=False))
    return _DELIMITERS.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def load_json(document: str) -> Any:
    """Decodes JSON from outside into storable values, or raises ValueError."""
    # Not strict: local models put raw line breaks inside strings.
    return _storable_values(json.loads(document, strict=False, parse_constant=_refuse_constant))


def _storable_values(value: Any) -> Any:
    if isinstance(value, dict):
        return {storable(key): _storable_values(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable_values(item) for item in value]
    return storable(value) if isinstance(value, str) else value


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")
