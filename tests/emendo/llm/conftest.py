import pytest

from emendo.llm import client_for
from tests.loopback.server import OPENAI_MODEL


@pytest.fixture
def claude(llm_server, db):
    return client_for("anthropic", group="run-7")


@pytest.fixture
def local(llm_server, db):
    return client_for("openai", OPENAI_MODEL, group="run-7")


@pytest.fixture(params=["claude", "local"])
def either(request, db):
    return request.getfixturevalue(request.param)
