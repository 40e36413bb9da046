"""Runs calls that mostly wait on the network, several at a time."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from django.db import connection

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(
    function: Callable[[Item], Result], items: Sequence[Item], at_once: int
) -> list[Result]:
    """Results come in the order of the items."""
    futures: list[Future[Result]] = [Future() for _ in items]
    waiting = deque(zip(items, futures, strict=True))

    def work() -> None:
        with suppress(IndexError):
            while True:
                item, future = waiting.popleft()
                try:
                    future.set_result(function(item))
                except BaseException as error:
                    future.set_exception(error)
        connection.close()

    # Not a ThreadPoolExecutor: after Ctrl-C or a job's timeout, the process would stay until
    # every request in flight had ended.
    threads = [threading.Thread(target=work, daemon=True) for _ in items[:at_once]]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        waiting.clear()
    return [future.result() for future in futures]
