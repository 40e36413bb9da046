import pytest

from tests.loopback.server import LoopbackServer


@pytest.fixture
def llm_server(settings):
    """A server for both engines, with the settings pointing at it.

    Tests that reach `ask_all` need `django_db(transaction=True)`: its threads commit their rows.
    """
    with LoopbackServer() as server:
        settings.ANTHROPIC_BASE_URL = server.url
        settings.ANTHROPIC_API_KEY = server.keys["anthropic"]
        settings.OPENAI_BASE_URL = f"{server.url}/v1"
        settings.OPENAI_API_KEY = server.keys["openai"]
        settings.EMENDO_LLM_BACKOFF_SECONDS = 0
        yield server
    if server.crashes:
        raise server.crashes[0]
