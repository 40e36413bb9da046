import time
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from emendo.errors import EmendoError
from extraction.management.running import RunCommand
from extraction.readers import read_file
from extraction.runs import starting
from feedback.jobs import catch_up


class Command(RunCommand):
    help = "Runs transcripts through the pipeline, and waits for the results."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        failures = 0
        for path in files:
            try:
                started = time.monotonic()
                transcript = read_file(path, max_bytes=settings.EMENDO_MAX_SOURCE_BYTES)
                seconds = time.monotonic() - started
                catch_up()
                source = starting.submit(transcript, name=path.name, reading_seconds=seconds)
                self.run_and_show(source, options)
            except EmendoError as error:
                if len(files) == 1:
                    raise
                self.stderr.write(str(error))
                failures += 1
        if failures:
            raise EmendoError(f"{failures} of {len(files)} files were not processed.")
