"""The shapes of replies that all apps share. They describe replies; views build plain data."""

from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

Item = TypeVar("Item")


class Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}{cls.__name__}"


class Results(Reply, Generic[Item]):
    """One for each thing that was sent, in order."""

    results: list[Item]


class Page(Reply, Generic[Item]):
    results: list[Item]
    next: str | None = Field(description="The address of the next page, or null on the last.")


class Cause(Reply):
    code: str
    message: str


class Error(Reply):
    error: Cause
