"""What `import` and `export` can carry. Each app declares its kinds in its `transfers` module:

IMPORTERS["notes"] = Importer(FIELDS, ["written_on"], take)
EXPORTERS["notes"] = Exporter(FIELDS, rows)
EXPORTERS["pairs"] = Exporter(FIELDS, rows, {"reversed": Exporter(OTHER, other_rows).write})
EXPORTERS["piles"] = Folder({"kept": Exporter(FIELDS, kept), "lost": Exporter(FIELDS, lost)})
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO, cast

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.module_loading import autodiscover_modules

from emendo.files import Record, parse_records, write_records
from emendo.files.records import OwnFormat

Row = dict[str, Any]
TABLE_FORMATS = ("jsonl", "json", "csv")


@dataclass(frozen=True)
class ImportOptions:
    dry_run: bool = False
    # Empty for the operator, on the command line.
    user: User | None = None
    # Whether to return only once the rows are usable. A web request leaves that to the workers.
    wait: bool = True


@dataclass
class Imported:
    new: int
    unchanged: int
    # By index in the rows that were given.
    refused: dict[int, str]
    remarks: list[str] = field(default_factory=list)
    changed: int = 0


@dataclass(frozen=True)
class Importer:
    fields: Sequence[str]
    date_fields: Sequence[str]
    take: Callable[[list[Row], ImportOptions], Imported]
    # Other headings that people give a field, such as {"link": "url"}.
    aliases: Mapping[str, str] = field(default_factory=dict)
    own_format: OwnFormat | None = None

    def read(self, data: bytes) -> list[Record]:
        return parse_records(
            data,
            fields=self.fields,
            date_fields=self.date_fields,
            aliases=self.aliases,
            own_format=self.own_format,
            max_bytes=settings.EMENDO_MAX_IMPORT_BYTES,
        )

    def run(self, records: Sequence[Record], options: ImportOptions) -> Imported:
        """`refused` is by index in `records`, in order, and includes the unreadable ones."""
        readable = [index for index, record in enumerate(records) if not record.error]
        result = self.take([records[index].values for index in readable], options)
        errors = {index: record.error for index, record in enumerate(records) if record.error}
        errors |= {readable[place]: message for place, message in result.refused.items()}
        result.refused = dict(sorted(errors.items()))
        return result


def summary(result: Imported, dry_run: bool) -> str:
    counts = [f"{'Would import' if dry_run else 'Imported'} {result.new}"]
    if result.changed:
        counts.append(f"{result.changed} changed")
    counts += [f"{result.unchanged} known already", f"{len(result.refused)} refused"]
    return " ".join(["; ".join(counts) + ".", *result.remarks])


@dataclass(frozen=True)
class Exporter:
    fields: Sequence[str]
    rows: Callable[[], Iterable[Row]]
    # More values for `--format`. Each writes to the stream, and returns how many it wrote.
    own_formats: Mapping[str, Callable[[BinaryIO], int]] = field(default_factory=dict)

    @property
    def formats(self) -> list[str]:
        return [*TABLE_FORMATS, *self.own_formats]

    def write(self, stream: BinaryIO, file_format: str = "jsonl") -> int:
        if file_format in self.own_formats:
            return self.own_formats[file_format](stream)
        return write_records(self.rows(), self.fields, stream, cast(Any, file_format))


@dataclass(frozen=True)
class Folder:
    """Several files, by their names without an extension, in `--output` or the current folder."""

    files: Mapping[str, Exporter]


IMPORTERS: dict[str, Importer] = {}
EXPORTERS: dict[str, Exporter | Folder] = {}


def discover() -> None:
    autodiscover_modules("transfers")
