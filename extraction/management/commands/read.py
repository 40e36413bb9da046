import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from emendo.management.base import EmendoCommand
from extraction.readers import read_file
from extraction.transcript import clock


class Command(EmendoCommand):
    help = "Shows how a transcript is read, without database or models."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        transcript = read_file(file, max_bytes=settings.EMENDO_MAX_SOURCE_BYTES)
        for warning in transcript.warnings:
            self.stderr.write(warning, str)
        if options["json"]:
            segments = [asdict(segment) for segment in transcript.segments]
            self.stdout.write(json.dumps({"segments": segments, "metadata": transcript.metadata}))
            return
        for segment in transcript.segments:
            speaker = f"{segment.speaker}:" if segment.speaker else ""
            self.stdout.write(" ".join(filter(None, (clock(segment.start), speaker, segment.text))))
