"""Field types and messages for input that pydantic checks."""

from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from emendo.errors import InvalidInput
from emendo.wording import is_storable

Shape = TypeVar("Shape", bound=BaseModel)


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


# Put this after a field's own constraints, so that it runs before them.
AS_TEXT = BeforeValidator(_as_text)
Text = Annotated[str, AS_TEXT]
Moment = Annotated[
    Annotated[datetime, AfterValidator(_in_utc)] | None, BeforeValidator(blank_as_none)
]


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
