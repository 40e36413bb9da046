import pytest

from tests.feedback.samples import send


@pytest.fixture
def teach(api, work):
    """Syncs feedback, and lets the workers finish."""

    def sync_and_work(*items, client=api):
        answer = send(client, *items)
        work()
        return answer

    return sync_and_work
