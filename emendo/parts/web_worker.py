"""gunicorn's threaded worker, with a pulse that the supervisor can feel."""

import os

from gunicorn.workers.gthread import ThreadWorker  # type: ignore[import-untyped]

PULSE_VARIABLE = "EMENDO_PULSE_DESCRIPTOR"


class WebWorker(ThreadWorker):
    def notify(self) -> None:
        """Each second, from the loop that accepts. A probe would queue behind slow requests."""
        super().notify()
        os.utime(int(os.environ[PULSE_VARIABLE]))
