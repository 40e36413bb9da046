"""Field types and messages for input that pydantic checks."""

import re
from datetime import UTC, date, datetime
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from emendo.errors import InvalidInput
from emendo.wording import is_storable

Shape = TypeVar("Shape", bound=BaseModel)
_LONGEST_ADDRESS = 2000


def _as_text(value: Any) -> Any:
    if value is None:
        return ""
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, str) and not is_storable(value):
        raise ValueError("holds a NUL character or half of a surrogate pair")
    return value.strip() if isinstance(value, str) else value


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("is out of range") from None


def blank_as_none(value: Any) -> Any:
    return None if isinstance(value, str) and not value.strip() else value


def _without_time(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.date()
    return re.sub(r"(?<=\d)T.*", "", value.strip()) or None if isinstance(value, str) else value


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _web_address(url: str) -> str:
    if not is_web_address(url) or len(url) > _LONGEST_ADDRESS:
        raise ValueError("must be a URL that starts with http:// or https://")
    return url


# Put this after a field's own constraints, so that it runs before them.
AS_TEXT = BeforeValidator(_as_text)
Id = Annotated[int, Field(ge=1, lt=2**63)]
Text = Annotated[str, AS_TEXT]
Moment = Annotated[
    Annotated[datetime, AfterValidator(_in_utc)] | None, BeforeValidator(blank_as_none)
]
Day = Annotated[date | None, BeforeValidator(_without_time)]
WebAddress = Annotated[str, AfterValidator(_web_address), AS_TEXT]


class Input(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


def parse(shape: type[Shape], data: Any) -> Shape:
    """Raises InvalidInput with one line that names each field at fault."""
    if not isinstance(data, dict):
        raise InvalidInput("Expected a JSON object.")
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        faults = [
            (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, "))
            for fault in error.errors()[:5]
        ]
        lines = (f"{field}: {message}" if field else message for field, message in faults)
        raise InvalidInput("; ".join(lines) + ".") from None
