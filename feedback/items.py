"""One piece of feedback as it is sent, from any origin."""

import hashlib
import json
import re
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from django.utils import timezone
from pydantic import BeforeValidator, Field, model_validator

from emendo.validation import AS_TEXT, Input, Moment, blank_as_none
from emendo.wording import fingerprint

MAX_TEXT_LENGTH = 5000
# A date further ahead than any clock's error would block every later change to its decision.
_CLOCK_TOLERANCE = timedelta(days=1)


def as_code(value: Any) -> Any:
    """Makes one reason of "Not in transcript" and "not_in_transcript"."""
    return re.sub(r"[\s-]+", "_", value.lower()) if isinstance(value, str) else value


def _as_verdict(value: Any) -> Any:
    return (value.lower().removesuffix("ed") or None) if isinstance(value, str) else value


def _not_a_number(value: Any) -> Any:
    """Ids may be numbers. A number for a type or a text is a mixed-up field."""
    if isinstance(value, int):
        raise ValueError("must be text")
    return value


_ONLY_TEXT = BeforeValidator(_not_a_number)
EntityType = Annotated[
    str,
    Field(max_length=64, pattern=r"^[a-z0-9_]*$"),
    BeforeValidator(as_code),
    AS_TEXT,
    _ONLY_TEXT,
]
EntityText = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AS_TEXT, _ONLY_TEXT]
_Label = Annotated[str, Field(max_length=200), AS_TEXT]


@dataclass(frozen=True)
class Sender:
    """Whose feedback it is. External ids and reviewers' names count within one origin and owner."""

    origin: str
    owner_id: int | None = None
    token_id: int | None = None


class Item(Input):
    entity_type: EntityType = ""
    entity_text: EntityText = ""
    verdict: Annotated[
        Literal["accept", "reject"] | None, BeforeValidator(_as_verdict), AS_TEXT
    ] = None
    reason_category: Annotated[str, Field(max_length=100), BeforeValidator(as_code), AS_TEXT] = ""
    user_notes: Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AS_TEXT] = ""
    source_id: _Label = ""
    reviewer: _Label = ""
    external_id: _Label = ""
    created_at: Moment = None
    retracted: Annotated[bool, BeforeValidator(lambda value: blank_as_none(value) or False)] = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.missing and not (self.retracted and self.external_id):
            raise ValueError(f"{', '.join(self.missing)}: must not be missing or empty")
        if self.created_at and self.created_at > timezone.now() + _CLOCK_TOLERANCE:
            raise ValueError("created_at: lies in the future")
        return self

    @property
    def missing(self) -> list[str]:
        """Only a retraction by `external_id` may leave these out."""
        required = ("entity_type", "entity_text", "verdict")
        return [name for name in required if not getattr(self, name)]

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.entity_text)

    @cached_property
    def identity(self) -> str:
        if self.external_id:
            return _hash(self.external_id)
        content = [self.entity_type, self.fingerprint, self.verdict, self.reviewer, self.source_id]
        return _hash(content)

    @cached_property
    def payload(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @cached_property
    def digest(self) -> str:
        return _hash(self.payload)


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
