import os
import sys
import tempfile
from pathlib import Path
from typing import Any, BinaryIO, cast

from django.core.management.base import CommandParser

from emendo import transfers
from emendo.errors import InvalidInput
from emendo.files import write_records
from emendo.management.base import EmendoCommand

_FORMATS = ("jsonl", "json", "csv")


class Command(EmendoCommand):
    help = "Exports records, as JSON Lines on standard output unless told otherwise."

    def add_arguments(self, parser: CommandParser) -> None:
        transfers.discover()
        parser.add_argument("kind", choices=sorted(transfers.EXPORTERS))
        parser.add_argument("--output", type=Path, metavar="FILE")
        parser.add_argument("--format", choices=_FORMATS, help="By default, the file's extension.")

    def handle(self, *args: Any, kind: str, output: Path | None, **options: Any) -> None:
        exporter = transfers.EXPORTERS[kind]
        extension = output.suffix.lstrip(".").lower() if output else _FORMATS[0]
        file_format = options["format"] or extension
        if file_format not in _FORMATS:
            raise InvalidInput(f"Give --format, or end the name in one of: {', '.join(_FORMATS)}.")

        def write(stream: BinaryIO) -> int:
            return write_records(exporter.rows(), exporter.fields, stream, cast(Any, file_format))

        if output is None:
            try:
                write(sys.stdout.buffer)
                sys.stdout.flush()
            except BrokenPipeError:
                # The reader, such as `head`, has all it wants. Python flushes again as it exits.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return
        # Moving a file into place would replace a link or a device, not write to it.
        target = output.resolve()
        if (target.exists() and not target.is_file()) or not target.parent.is_dir():
            raise InvalidInput(f"Cannot write {output}: it is not a file, or has no folder.")
        # Written beside its place and moved in whole, so a full disk spoils no earlier export.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as stream:
                count = write(stream)
            draft.replace(target)
        self.stderr.write(f"Wrote {count} to {output}.", str)
