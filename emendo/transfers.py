"""What `import` and `export` can carry. Each app declares its kinds in its `transfers` module."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.module_loading import autodiscover_modules


@dataclass
class Imported:
    new: int
    unchanged: int
    # By index in the rows that were given.
    refused: dict[int, str]
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Importer:
    fields: Sequence[str]
    date_fields: Sequence[str]
    # Takes the rows, and whether this is a dry run. Returns once they are usable.
    take: Callable[[list[dict[str, Any]], bool], Imported]


@dataclass(frozen=True)
class Exporter:
    fields: Sequence[str]
    rows: Callable[[], Iterable[dict[str, Any]]]


IMPORTERS: dict[str, Importer] = {}
EXPORTERS: dict[str, Exporter] = {}


def discover() -> None:
    autodiscover_modules("transfers")
