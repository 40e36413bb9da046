from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from emendo.management.base import EmendoCommand
from emendo.operations import backups


class Command(EmendoCommand):
    help = "Replaces all data with a backup's, after backing up what is there."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        earlier = backups.restore(file)
        self.stdout.write(f"Restored {file}. What was there before is in {earlier}.")
