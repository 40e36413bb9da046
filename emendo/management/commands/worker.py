import logging
from typing import Any

from django.conf import settings

from emendo import supervisor
from emendo.management.base import EmendoCommand

logger = logging.getLogger(__name__)


class Command(EmendoCommand):
    help = "Runs the workers alone, until SIGTERM or Ctrl-C."

    def handle(self, *args: Any, **options: Any) -> None:
        ready = f"Workers are running with the {settings.EMENDO_ENGINE} engine."
        supervisor.supervise(supervisor.clusters(), lambda: logger.info(ready))
