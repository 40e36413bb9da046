"""The private server as commands share it."""

import signal
import sys

import pytest

from tests.processes import MANAGE, Installation

pytestmark = pytest.mark.slow

HOLD = """
import signal
from django.db import connection
connection.ensure_connection()
print("connected", flush=True)
signal.pause()
"""


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    """A home that two commands made at once, at a path too long for a socket."""
    with Installation(tmp_path_factory.mktemp("my desk, " + "long " * 20)) as fresh:
        fresh.first_commands = [fresh.start("token", name) for name in ("first", "second")]
        for command in fresh.first_commands:
            command.wait()
        yield fresh


def test_two_commands_at_once_make_one_database_and_migrate_it_once(installation):
    outputs = [command.output for command in installation.first_commands]
    assert [command.wait() for command in installation.first_commands] == [0, 0], outputs
    assert "".join(outputs).count("Creating a private database") == 1
    assert "".join(outputs).count("Migrating") == 1
    assert not installation.server.is_running()


def test_the_last_out_stops_the_server(installation):
    first = installation.start("shell", "--command", HOLD)
    first.wait_for_output("connected")
    second = installation.start("shell", "--command", HOLD)
    second.wait_for_output("connected")

    first.stop(signal.SIGTERM)
    assert installation.server.is_running()
    second.stop(signal.SIGTERM)
    assert not installation.server.is_running()


def test_manage_py_opens_the_database_shell(installation):
    sql = "SELECT DISTINCT role FROM emendo_apitoken"
    result = installation.run("dbshell", "--", "-Atc", sql, program=MANAGE)
    assert result.stdout == "client\n"
    assert not installation.server.is_running()


def test_database_url_takes_the_place_of_the_private_server(installation, tmp_path):
    installation.server.start()
    url = f"postgres://emendo@/emendo?host={installation.server.socket_folder()}"
    with Installation(tmp_path, DATABASE_URL=url) as elsewhere:
        assert elsewhere.run("token", "third").returncode == 0
    assert not elsewhere.server.folder.exists()
    assert installation.query("SELECT count(*) FROM auth_user WHERE username = 'third'") == [(1,)]
    installation.server.stop()


def test_importing_settings_starts_and_writes_nothing(tmp_path):
    with Installation(tmp_path, EMENDO_CACHE=str(tmp_path / "cache")) as fresh:
        result = fresh.run("-c", "import config.settings", program=[sys.executable])
    assert (result.returncode, result.stderr) == (0, "")
    assert list(tmp_path.iterdir()) == []
