import pytest

from benchmarks import specimens
from emendo import tokens


@pytest.fixture
def desk(api_as):
    return api_as("desk", "moderator")


@pytest.fixture
def rows(reasons):
    """With these, `POST documents` could be made to fetch, so the network is cut off."""
    stocked = specimens.stock(tokens.api_user("desk"))
    with specimens.offline():
        yield stocked
