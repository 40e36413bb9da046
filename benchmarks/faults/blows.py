"""Each blow calls `send` to set a wave of traffic going, and strikes when that hurts most."""

from collections.abc import Callable
from dataclasses import dataclass

import psutil

from benchmarks.faults.clients import PATIENCE_SECONDS
from benchmarks.faults.services import Model
from benchmarks.faults.target import Target
from tests.processes import wait_for, wait_until_gone

Send = Callable[[], None]
_INBOX, _VECTORS = "feedback_inboxitem", "feedback_feedbackvector"


@dataclass(frozen=True)
class Blows:
    target: Target
    model: Model

    def stall_cluster_at_start(self, send: Send) -> None:
        """`serve` must be just starting."""
        frozen = self.target.freeze(self.target.running.cluster("slow"))
        beats = "SELECT seen_at FROM emendo_heartbeat WHERE queue = 'slow'"
        before = []
        # Should it have been quicker than we were, its successor gives us another chance.
        while (latest := self.target.query(beats)) != before:
            before = latest
            self.target.kill(frozen[0])
            frozen = self.target.freeze(self.target.running.cluster("slow"))
        send()
        wait_until_gone(frozen)

    def stall_web_server(self, send: Send) -> None:
        with self.target.table_locked(_INBOX):
            send()
            self.target.wait_for_writer(_INBOX)
            frozen = self.target.freeze(self.target.web_server())
        wait_until_gone(frozen)

    def stall_busy_worker(self, send: Send) -> None:
        """In mid-transaction, so that it keeps its locks."""
        with self.target.table_locked(_VECTORS):
            send()
            self.target.wait_for_writer(_VECTORS)
            frozen = self.target.freeze(self._busy("quick"))
        wait_until_gone(frozen)

    def kill_busy_quick_worker(self, send: Send) -> None:
        """With a batch of feedback stored, and its vectors not yet."""
        with self.target.table_locked(_VECTORS):
            send()
            self.target.wait_for_writer(_VECTORS)
            self.target.kill(self._busy("quick"))

    def kill_busy_slow_worker(self, send: Send) -> None:
        """While it waits for the model."""
        self.model.holds_a_request.clear()
        self.model.answering.clear()
        try:
            send()
            wait_for(self.model.holds_a_request.is_set, PATIENCE_SECONDS)
            self.target.kill(self._busy("slow"))
        finally:
            self.model.answering.set()

    def kill_idle_quick_worker(self, send: Send) -> None:
        self.target.kill(wait_for(lambda: self._idle("quick"), PATIENCE_SECONDS))
        send()

    def kill_idle_slow_worker(self, send: Send) -> None:
        self.target.kill(wait_for(lambda: self._idle("slow"), PATIENCE_SECONDS))
        send()

    def kill_web_worker(self, send: Send) -> None:
        self._kill_during_sync(self.target.web_worker, send)

    def kill_web_server(self, send: Send) -> None:
        self._kill_during_sync(self.target.web_server, send)

    def kill_postgresql(self, send: Send) -> None:
        self._kill_during_sync(self.target.postmaster, send)

    def _kill_during_sync(self, find: Callable[[], psutil.Process], send: Send) -> None:
        with self.target.table_locked(_INBOX):
            send()
            self.target.wait_for_writer(_INBOX)
            self.target.kill(find())

    def _busy(self, queue: str) -> psutil.Process:
        return wait_for(lambda: self.target.worker_of(queue, "running"), PATIENCE_SECONDS)

    def _idle(self, queue: str) -> psutil.Process | None:
        unfinished = f"SELECT 1 FROM emendo_job WHERE queue = '{queue}' AND finished_at IS NULL"
        if self.target.query(unfinished):
            return None
        if worker := self.target.worker_of(queue, "done"):
            self.target.freeze(worker)
            if not self.target.query(unfinished):
                return worker
            self.target.thaw(worker)
        else:
            # A new worker is known only by a job that it took. The sweep now repeats these two.
            self.target.query(
                "DELETE FROM emendo_job WHERE status = 'done' "
                "AND kind IN ('feedback.tidy', 'extraction.retry_snippets') RETURNING id"
            )
        return None
