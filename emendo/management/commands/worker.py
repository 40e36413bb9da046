from typing import Any

from django.conf import settings

from emendo import supervisor
from emendo.management.base import EmendoCommand


class Command(EmendoCommand):
    help = "Runs the workers alone, until SIGTERM or Ctrl-C."

    def handle(self, *args: Any, **options: Any) -> None:
        ready = f"Workers are running with the {settings.EMENDO_ENGINE} engine."
        supervisor.supervise(supervisor.clusters(), lambda: self.stderr.write(ready, str))
