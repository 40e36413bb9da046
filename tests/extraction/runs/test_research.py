"""A source's most important unverified claims are researched, once a web provider is set."""

import pytest

from corrections.knowledge import facts
from corrections.models import Research
from extraction.runs import starting
from tests.extraction.factcheck.material import add_fact
from tests.extraction.material import FARES, RIDERS, STUDY, claim, extraction

HEADWAY = "Headway means the time between two buses on one route."


@pytest.fixture
def talk(model, settings):
    # Google without a key refuses before it connects.
    settings.EMENDO_RESEARCH_PROVIDERS, settings.EMENDO_GOOGLE_FACTCHECK_KEY = ["google"], ""
    settings.EMENDO_RESEARCH_PER_SOURCE, settings.EMENDO_STAGE_CRITIC = 1, False
    model.extract = extraction(
        claims=[
            claim(FARES, importance=10),
            claim(STUDY, importance=9, stance="reports"),
            claim(HEADWAY, importance=5),
            claim(RIDERS, importance=8),
        ]
    )


def test_the_most_important_open_claim_is_researched_once_as_of_its_day(talk, process, work):
    facts.add_wording(add_fact(FARES), FARES, None)
    source = process(recorded_at="2024-05-01T10:00:00Z")
    starting.reprocess(source, "anthropic")
    work()

    research = Research.objects.get()
    assert (research.claim, str(research.said_on)) == (RIDERS, "2024-05-01")
    assert (research.wants_draft, research.status) == (True, "incomplete")


def test_nothing_is_researched_without_a_web_provider(talk, process, settings):
    settings.EMENDO_RESEARCH_PROVIDERS = []
    assert process().latest_run.status == "done"
    assert not Research.objects.exists()
