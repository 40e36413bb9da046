from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.transcript import Segment, Transcript

TALK = Transcript(
    (
        Segment(1.0, 2.0, "Ana", "Prices rose"),
        Segment(2.0, 3.0, "Ana", "last year."),
        Segment(4.5, 5.0, "Bo", "No."),
        Segment(None, None, None, "Next item."),
    )
)


def test_text_joins_segments_with_one_space():
    assert TALK.text == "Prices rose last year. No. Next item."


def test_time_is_the_start_of_the_segment_holding_the_character():
    times = [TALK.time_at(offset) for offset in (-1, 0, 11, 12, 23, 27, 99)]
    assert times == [None, 1.0, 1.0, 2.0, 4.5, None, None]


def test_speaker_is_whoever_spoke_most_of_the_range():
    assert TALK.speaker_of(0, 26) == "Ana"
    assert TALK.speaker_of(21, 26) == "Bo"
    assert TALK.speaker_of(23, 37) is None
    assert TALK.speaker_of(5, 5) is None


def test_dialogue_has_one_line_for_each_turn():
    assert TALK.dialogue(7, 31) == "Ana: rose last year.\nBo: No.\nNext"


def test_a_transcript_without_segments_answers_every_look_up():
    empty = Transcript(())
    assert (empty.time_at(0), empty.speaker_of(0, 5), empty.dialogue(0, 5)) == (None, None, "")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aé😀م", min_size=1), min_size=1), st.integers(0, 40), st.integers(0, 40))
def test_dialogue_without_speakers_is_the_text_of_the_range(texts, start, end):
    transcript = Transcript(tuple(Segment(None, None, None, text) for text in texts))
    assert transcript.dialogue(start, end) == transcript.text[start:end].strip()
