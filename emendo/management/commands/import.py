from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from emendo import transfers
from emendo.errors import InvalidInput
from emendo.files import read_records
from emendo.management.base import EmendoCommand


class Command(EmendoCommand):
    help = "Imports a CSV, TSV, XLSX, JSON or JSON Lines file, and returns when it is usable."

    def add_arguments(self, parser: CommandParser) -> None:
        transfers.discover()
        parser.add_argument("kind", choices=sorted(transfers.IMPORTERS))
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="Say what would change.")

    def handle(self, *args: Any, kind: str, file: Path, dry_run: bool, **options: Any) -> None:
        importer = transfers.IMPORTERS[kind]
        records = read_records(
            file,
            fields=importer.fields,
            date_fields=importer.date_fields,
            max_bytes=settings.EMENDO_MAX_IMPORT_BYTES,
        )
        readable = [index for index, record in enumerate(records) if not record.error]
        result = importer.take([records[index].values for index in readable], dry_run)

        errors = {index: record.error for index, record in enumerate(records) if record.error}
        errors |= {readable[place]: message for place, message in result.refused.items()}
        for index in sorted(errors):
            self.stderr.write(f"{file.name}, {records[index].place}: {errors[index]}")
        verb = "Would import" if dry_run else "Imported"
        counts = f"{verb} {result.new}; {result.unchanged} known already; {len(errors)} refused."
        self.stdout.write(" ".join([counts, *result.remarks]))
        if errors:
            raise InvalidInput("Mend the rows above and import the file again. Nothing is doubled.")
