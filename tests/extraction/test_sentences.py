import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.sentences import MAX_WORDS, split_sentences
from extraction.transcript import Segment, Transcript


def sentences(*segments):
    return [sentence.text for sentence in split_sentences(Transcript(segments))]


def cues(*turns):
    return [Segment(2.0 * n, 2.0 * n + 2, *turn) for n, turn in enumerate(turns)]


def paragraphs(*texts):
    return [Segment(None, None, None, text) for text in texts]


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. Lee backs H.R. 12 in the U.S. Senate.", "It costs 3.5 million."],
        ["Sen. Cruz met John F. Kennedy at No. 10.", "Why?"],
        ["She is taller than me.", "I vote no.", "Blame the Fed.", "Prices rose."],
        ['He asked "why?" and left.', "Fine."],
        ['She said "we won.', "Nobody closed that quote.", 'He said "no."', "Good."],
        ["We wanted to… Raise wages.", "Good."],
        ["It ran for. two weeks.", "iPhones sold well."],
        ["all lower case here.", "it still has sentences.", "three of them."],
        ["Café 😀 naïve.", "كيف الحال؟", "بخير."],
        ["La Dra. Ruiz dijo que los precios de la comida subieron mucho este año.", "¿Por qué?"],
    ],
)
def test_splits_at_real_stops_only(expected):
    assert sentences(*paragraphs(" ".join(expected))) == expected


def test_chinese_needs_no_space_after_a_stop():
    assert sentences(*paragraphs("你好。再见。")) == ["你好。", "再见。"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("We spoke to", "Congress today."),
        ("We need to…", "Raise wages."),
        ("It has run for.", "two weeks."),
        ("Thank you, Mr.", "Chairman."),
    ],
)
def test_joins_the_cues_of_one_speaker(first, second):
    assert sentences(*cues(("Ana", first), ("Ana", second))) == [f"{first} {second}"]


def test_joins_a_sentence_that_automatic_labels_cut():
    turns = cues(
        ("Speaker 2", "The committee will be in"),
        ("Speaker 1", "order. I chair Homeland"),
        ("Speaker 2", "Security."),
        ("Speaker 3", "Thank you."),
    )
    assert sentences(*turns) == [
        "The committee will be in order.",
        "I chair Homeland Security.",
        "Thank you.",
    ]


@pytest.mark.parametrize(
    "turns",
    [
        [("Ana", "I think that"), ("Bo", "no, you are wrong.")],
        [("Speaker 1", "Prices rose"), ("Speaker 2", "That is false.")],
        [("Speaker 1", "And we will…"), ("Speaker 2", "sure.")],
        [("Speaker 1", "prices rose"), ("Speaker 2", "they fell")],
    ],
)
def test_a_real_change_of_speaker_ends_a_sentence(turns):
    assert sentences(*cues(*turns)) == [text for _, text in turns]


def test_a_heading_is_not_part_of_the_next_sentence():
    assert sentences(*paragraphs("The economy", "Prices rose.")) == ["The economy", "Prices rose."]


def test_a_long_silence_ends_a_sentence():
    assert sentences(Segment(0, 1, "Ana", "Let me see…"), Segment(60, 61, "Ana", "Hello.")) == [
        "Let me see…",
        "Hello.",
    ]


def test_unpunctuated_captions_are_cut_at_the_pause():
    starts = [2 * n + (n >= 9) for n in range(14)]
    captions = [Segment(start, start + 2, None, "one two three four five") for start in starts]
    assert [len(text.split()) for text in sentences(*captions)] == [45, 25]


def test_a_run_on_is_cut_at_a_comma():
    first, second = "word " * 39 + "end,", "more " * 39 + "end."
    assert sentences(*paragraphs(f"{first} {second}")) == [first, second]


WORDS = st.sampled_from(["we", "Mr.", "end.", "Why?", "so…", "é😀", "مرحبا", '"', "U.S.", "好。"])
TEXTS = st.lists(WORDS, min_size=1).map(" ".join) | st.integers(1, 200).map(
    lambda n: "a " * n + "b"
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([None, "Ana", "Speaker 1", "Speaker 2"]), TEXTS)))
def test_sentences_are_short_ranges_that_cover_the_text_once(turns):
    transcript = Transcript(tuple(cues(*turns)), {"language": "en"})
    found = split_sentences(transcript)
    assert all(s.text == transcript.text[s.start : s.end] == s.text.strip() != "" for s in found)
    assert all(len(s.text.split()) <= MAX_WORDS for s in found)
    assert "".join(s.text for s in found).replace(" ", "") == transcript.text.replace(" ", "")
