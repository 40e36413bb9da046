import signal
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from emendo.causes import explain
from emendo.database import schema


class EmendoCommand(BaseCommand):
    """Migrates first, and reports a failure that is no bug in one line."""

    needs_database = True
    requires_system_checks: list[str] = []

    def run_from_argv(self, argv: list[str]) -> None:
        # Exiting in order hands back any job and stops the private database.
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                schema.migrate()
            return super().execute(*args, **options)
        except Exception as error:
            if cause := explain(error):
                raise CommandError(cause) from error
            raise
