"""Django's PostgreSQL backend, pointed at the private server. Django finds it by this file name."""

import os
import subprocess
from collections.abc import Iterable
from typing import Any

import psycopg
from django.db.backends.postgresql import base, client

from emendo.database import private
from emendo.database.server import PORT
from emendo.errors import EmendoError


class DatabaseClient(client.DatabaseClient):
    def runshell(self, parameters: Iterable[str]) -> None:
        """`manage.py dbshell`, with the server's own `psql`."""
        database = self.connection.settings_dict
        environment = {
            **os.environ,
            "PGHOST": str(private.hold()),
            "PGPORT": PORT,
            "PGUSER": database["USER"],
            "PGDATABASE": database["NAME"],
        }
        subprocess.run([private.server().program("psql"), *parameters], env=environment, check=True)


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    def get_connection_params(self) -> dict[str, Any]:
        return {**super().get_connection_params(), "host": str(private.hold()), "port": PORT}

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            return super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            try:
                was_dead = private.revive()
            except EmendoError as error:
                # Callers that outlast an outage expect the database's own kind of error.
                raise psycopg.OperationalError(str(error)) from error
            if not was_dead:
                raise
        return super().get_new_connection(conn_params)
