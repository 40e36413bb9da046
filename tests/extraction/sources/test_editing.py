import pytest

from emendo.errors import InvalidInput, WrongState
from extraction.models import Entity, Run, Snippet, Source
from extraction.runs import starting
from extraction.sources import editing
from extraction.sources.missed_claims import add_claim
from extraction.sources.paragraphs import paragraphs_of
from tests.extraction.material import FARES, RIDERS, TALK
from tests.extraction.sources.material import found, stored

pytestmark = pytest.mark.usefixtures("reasons")

LONG = "We talked and talked. " * 20
TURNS = f"Ana: {LONG}\n\nIt cost 5 million.\n\nBo: No.\n\nAna: Yes."


def speakers(source):
    return [each.speaker for each in paragraphs_of(Source.objects.get(pk=source.pk).transcript)]


@pytest.mark.parametrize(
    ("reach", "expected"),
    [
        ("paragraph", ["Ana", "Cy", "Bo", "Ana"]),
        ("turn", ["Cy", "Cy", "Bo", "Ana"]),
        ("all", ["Cy", "Cy", "Bo", "Cy"]),
    ],
)
def test_a_speaker_is_changed_as_far_as_asked_and_entities_follow(reach, expected):
    source = stored(TURNS)
    claim, other = found(source, "It cost 5 million."), found(source, "No.")

    editing.name_speaker(source, claim.quote_start, " Cy ", reach)

    assert speakers(source) == expected
    assert [Entity.objects.get(pk=each.pk).speaker for each in (claim, other)] == ["Cy", "Bo"]
    assert "Cy: " in Snippet.objects.get(entity=claim).context


def test_a_place_that_starts_no_paragraph_is_refused():
    with pytest.raises(InvalidInput, match="Try again"):
        editing.name_speaker(stored(), 3, "Cy", "turn")


def test_a_new_date_has_claims_checked_again_and_new_tags_do_not():
    source = stored()
    snippet = Snippet.objects.filter(entity=found(source, FARES, "true"))

    assert editing.change_details(source, {"tags": ["buses"]}) == ["tags"]
    assert snippet.get().status == "done"
    editing.change_details(source, {"recorded_at": "2020-02-03"})

    assert (str(snippet.get().said_on), snippet.get().status) == ("2020-02-03", "queued")


def test_no_date_is_changed_under_a_step_that_would_write_the_old_one():
    source = stored()
    Run.objects.update(status="processing", step="taste")

    with pytest.raises(WrongState):
        editing.change_details(source, {"recorded_at": "2020-02-03"})

    assert Source.objects.get().recorded_on is None


def test_an_added_claim_is_checked_and_outlasts_reprocessing(process, work, admin_user):
    source = process()

    claim = add_claim(source, admin_user, "thank you all for coming", text="Everybody came.")
    work()
    starting.reprocess(source, "builtin")
    work()

    claim = Entity.objects.get(pk=claim.pk)
    assert (claim.current, claim.edited, claim.state) == (True, True, "kept")
    assert (claim.text, claim.speaker, claim.start) == ("Everybody came.", "Ada Brandt", 5)
    assert claim.verdict is not None


def test_words_said_twice_are_taken_from_the_place_that_was_meant(admin_user):
    source = stored(f"Ana: \U0001f68c {FARES}\nBo: \u0646\u0639\u0645 and again: {FARES}")
    second = paragraphs_of(source.transcript)[1]

    claim = add_claim(source, admin_user, FARES, near=second.start)

    assert (claim.speaker, source.text[slice(*claim.span)]) == ("Bo", FARES)


def test_typed_words_may_differ_in_case_but_must_have_been_said(admin_user):
    source = stored()
    assert add_claim(source, admin_user, RIDERS.upper().rstrip(".")).quote == RIDERS
    with pytest.raises(InvalidInput, match="not in the transcript"):
        add_claim(source, admin_user, FARES.replace("12", "21"))


def test_adding_a_discarded_claim_restores_it_once(admin_user):
    source = stored(TALK)
    discarded = found(source, FARES, taste="discard")

    added = [add_claim(source, admin_user, FARES) for _ in range(2)]

    assert added == [discarded, discarded]
    assert (added[1].state, discarded.decisions.count()) == ("kept", 1)
