"""The two formats of the log. Neither lets a secret through, even in a traceback."""

import logging

from pythonjsonlogger.json import JsonFormatter

from emendo.redaction import redacted


class Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


class Json(JsonFormatter):
    def __init__(self) -> None:
        names = {"levelname": "level", "name": "logger"}
        super().__init__(
            "%(levelname)s %(name)s %(process)d %(message)s", rename_fields=names, timestamp=True
        )

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))
