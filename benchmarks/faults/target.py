"""The `serve` under test, and the only place from which its processes are signalled."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil
import psycopg

from benchmarks.faults.clients import PATIENCE_SECONDS
from tests.processes import Installation, is_alive, wait_for, wait_until_gone


class Target:
    def __init__(self, installation: Installation, **environment: str) -> None:
        self.installation = installation
        self.running = installation.start("serve", "--port=0", "--no-sample", **environment)
        self._serve = psutil.Process(self.running.process.pid)

    def address(self) -> str:
        """Known before `serve` is ready and prints it."""

        def ports() -> list[int]:
            sockets = self._serve.net_connections("tcp")
            return [each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN]

        return f"http://127.0.0.1:{wait_for(ports)[0]}/"

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        return self._once_connected(lambda: [self.installation.query(sql)])[0]

    def wait_until_idle(self) -> None:
        unfinished = "SELECT 1 FROM emendo_job WHERE finished_at IS NULL"
        wait_for(lambda: not self.query(unfinished), PATIENCE_SECONDS)

    @contextmanager
    def table_locked(self, table: str) -> Iterator[None]:
        """Whoever writes to it is held in mid-transaction."""
        connection = self._once_connected(self.installation.connect)
        try:
            connection.execute(f"LOCK TABLE {table} IN SHARE MODE")
            yield
        finally:
            connection.close()

    def wait_for_writer(self, table: str) -> None:
        """One who adds rows: for the inbox that is the web server, and not a worker."""
        waiting = (
            "SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE NOT granted "
            f"AND relation = '{table}'::regclass AND query ~ '^(COPY|INSERT)'"
        )
        wait_for(lambda: self.query(waiting), PATIENCE_SECONDS)

    def web_server(self) -> psutil.Process:
        return self.running.part(lambda part: "gunicorn" in part.cmdline())

    def web_worker(self) -> psutil.Process:
        def forked() -> list[psutil.Process]:
            with suppress(psutil.Error):
                master = self.web_server()
                return [each for each in master.children() if each.cmdline() == master.cmdline()]
            return []

        return wait_for(forked)[0]

    def worker_of(self, queue: str, status: str) -> psutil.Process | None:
        """The worker that took the queue's latest job of this status, if it still lives."""
        holders = self.query(
            f"SELECT holder FROM emendo_job WHERE queue = '{queue}' AND status = '{status}' "
            "ORDER BY started_at DESC NULLS LAST LIMIT 1"
        )
        named = {holder.rpartition("/")[2] for (holder,) in holders}
        ours = self._serve.children(recursive=True)
        return next((each for each in ours if str(each.pid) in named and is_alive(each)), None)

    def postmaster(self) -> psutil.Process:
        self.query("SELECT 1")
        return self.installation.postmaster()

    def kill(self, process: psutil.Process) -> None:
        self._signal(process, signal.SIGKILL)
        wait_until_gone([process])

    def freeze(self, part: psutil.Process) -> list[psutil.Process]:
        """Stops it and its children, and returns them."""
        self._signal(part, signal.SIGSTOP)
        children = []
        with suppress(psutil.NoSuchProcess):
            children = part.children(recursive=True)
        for child in children:
            self._signal(child, signal.SIGSTOP)
        return [part, *children]

    def thaw(self, process: psutil.Process) -> None:
        self._signal(process, signal.SIGCONT)

    def _signal(self, process: psutil.Process, number: int) -> None:
        # psutil refuses a process id that has since been given to another program.
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)

    def _once_connected(self, use: Any) -> Any:
        def attempt() -> Any:
            with suppress(psycopg.OperationalError):
                return use()
            return None

        return wait_for(attempt)
