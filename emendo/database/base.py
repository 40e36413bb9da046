"""Django's PostgreSQL backend, pointed at the private server. Django finds it by this file name."""

import os
import subprocess
from collections.abc import Iterable
from typing import Any

from django.db.backends.postgresql import base, client

from emendo.database import private

_PORT = "5432"


class DatabaseClient(client.DatabaseClient):
    def runshell(self, parameters: Iterable[str]) -> None:
        """`manage.py dbshell`, with the server's own `psql`."""
        database = self.connection.settings_dict
        environment = {
            **os.environ,
            "PGHOST": str(private.hold()),
            "PGPORT": _PORT,
            "PGUSER": database["USER"],
            "PGDATABASE": database["NAME"],
        }
        subprocess.run([private.server().program("psql"), *parameters], env=environment, check=True)


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    def get_connection_params(self) -> dict[str, Any]:
        return {**super().get_connection_params(), "host": str(private.hold()), "port": _PORT}
