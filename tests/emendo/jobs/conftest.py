import pytest

from emendo.jobs import job, leases
from emendo.jobs.kinds import KINDS
from emendo.models import Job, Queue


@pytest.fixture
def declare(db):
    """Declares kinds of job for one test, in place of the product's own."""
    products = dict(KINDS)
    KINDS.clear()

    def declare_kind(handler=lambda key: None, name="work", queue=Queue.QUICK, **options):
        return job(name, queue, **options)(handler)

    yield declare_kind
    KINDS.clear()
    KINDS.update(products)


@pytest.fixture
def claim(db):
    return lambda holder="here": leases.claim(Job.objects.all(), holder)


@pytest.fixture
def raising():
    def handler_that_raises(error):
        def handler(key):
            raise error

        return handler

    return handler_that_raises
