"""django-q2's cluster for the queue in Q_CLUSTER_NAME, mended for the death of a worker."""

import logging
import os
from contextlib import suppress
from typing import Any

from django.db import Error

# Importing it sets Django up, which the next import needs.
from django_q import cluster

from emendo.jobs import sweep

logger = logging.getLogger(__name__)

# What a worker's timer shows while it waits for a ticket.
_IDLE = -1
# Where cores are few, a moderator's request goes before background work.
_NICENESS = 10


class Sentinel(cluster.Sentinel):
    def reincarnate(self, process: Any) -> None:
        if process in self.pool and not process.is_alive():
            if process.timer.value == _IDLE:
                # It may have held the lock on the tickets, for which the others would wait for
                # good. The supervisor starts a new cluster.
                logger.warning("An idle worker died (%s).", process.exitcode)
                os._exit(1)
            # Without the database, its lease lapses by itself.
            with suppress(Error):
                sweep.end_lease_of(process.pid)
        super().reincarnate(process)


if __name__ == "__main__":
    os.nice(_NICENESS)
    # django-q2 has no setting for it.
    cluster.Sentinel = Sentinel
    cluster.Cluster().start()
