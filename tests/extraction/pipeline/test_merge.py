import pydantic
import pytest

from extraction.pipeline.merge import merge
from extraction.pipeline.shapes import Finding


@pytest.fixture
def merged(settings):
    return lambda *findings: merge(findings, settings.EMENDO_EMBEDDING_MODEL)[0]


def finding(text, entity_type="claim", importance=5, span=(0, 9), **details):
    return Finding(
        entity_type=entity_type, text=text, quote=text, importance=importance, span=span, **details
    )


def test_overlapping_passages_give_one_finding_said_once(merged):
    [only] = merged(finding("Rents rose."), finding("rents rose", importance=7))
    assert (only.text, only.importance, only.mentions) == ("rents rose", 7, 1)


def test_a_restated_claim_is_folded_into_the_better_one(merged):
    [only] = merged(
        finding("The city closed the old bridge last year."),
        finding("Last year the city closed the old bridge.", importance=9, span=(50, 60)),
    )
    assert (only.span, only.mentions) == ((50, 60), 2)


@pytest.mark.parametrize(
    "other",
    [
        "The city did not close 12 old bridges last year.",
        "The city closed 21 old bridges last year.",
    ],
)
def test_a_similar_claim_is_not_folded(merged, other):
    assert len(merged(finding("The city closed 12 old bridges last year."), finding(other))) == 2


def test_names_fold_only_when_their_words_are_equal(merged):
    people = merged(
        finding("Tom Avery", "person", importance=8),
        finding("TOM AVERY", "person", role="mayor"),
        finding("Tom Avery Jr.", "person"),
        finding("Tom Avery", "organization"),
    )
    assert [(each.text, each.role) for each in people] == [
        ("Tom Avery", "mayor"),
        ("Tom Avery Jr.", ""),
        ("Tom Avery", ""),
    ]


def test_asserting_and_disputing_stay_apart(merged):
    both = finding("Rents rose.", stance="asserts"), finding("Rents rose.", stance="disputes")
    assert len(merged(*both)) == 2


def test_nothing_merges_to_nothing(merged):
    assert merged() == []


def test_a_misspelt_field_is_an_error():
    with pytest.raises(pydantic.ValidationError, match="importance_score"):
        finding("Rents rose.", importance_score=9)
