from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from emendo import transfers
from emendo.errors import InvalidInput
from emendo.files.opening import read_with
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
        records = read_with(importer.read, file, settings.EMENDO_MAX_IMPORT_BYTES)
        result = importer.run(records, transfers.ImportOptions(dry_run))
        for index, error in result.refused.items():
            self.stderr.write(f"{file.name}, {records[index].place}: {error}")
        self.stdout.write(transfers.summary(result, dry_run))
        if result.refused:
            raise InvalidInput("Mend the rows above and import the file again. Nothing is doubled.")
