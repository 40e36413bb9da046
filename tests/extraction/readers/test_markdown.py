import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.readers import read_text


def test_front_matter():
    transcript = read_text(
        '---\ntitle: "Budget: day 2"\ndate: 2024-03-04\nlayout: post\ntags:\n  - tax\n  - jobs\n'
        "description: >\n  A long\n  day.\n---\n\nPrices rose."
    )
    assert transcript.text == "Prices rose."
    assert transcript.metadata == {
        "title": "Budget: day 2",
        "recorded_at": "2024-03-04",
        "tags": ["tax", "jobs"],
        "description": "A long day.",
    }


def test_speech_between_rules_is_not_front_matter():
    assert read_text("---\nAna: Hello.\nBo: Hi.\n---\nAna: Bye.").text == "Hello. Hi. Bye."


def test_a_header_in_a_list():
    transcript = read_text("# Budget\n\n- **Date:** 2024-03-04\n\nPrices rose.")
    assert transcript.metadata == {"title": "Budget", "recorded_at": "2024-03-04"}


def test_a_linked_time():
    segment = read_text("[0:05](https://example.org/?t=5) **Ana**: Hello.").segments[0]
    assert (segment.start, segment.speaker, segment.text) == (5, "Ana", "Hello.")


@pytest.mark.parametrize("text", ["2 * 3 * 4", "snake_case_name", "f**k, s**t", "he [Bo] (sic)"])
def test_what_only_resembles_a_mark_stays(text):
    assert read_text(f"**Ana:** So {text}").text == f"So {text}"


def test_images_and_comments_are_dropped():
    assert read_text("> Prices ![chart](a.png) <!-- check\nthis --> rose\\.").text == "Prices rose."


MARKS = st.sampled_from(["{}", "*{}*", "__{}__", "***{}***", "`{}`", "[{}](https://a.example/b_c)"])
WORDS = st.lists(st.tuples(MARKS, st.sampled_from(["we", "Olé", "5%", "so on"])), min_size=1)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["**Ana:**", "- Ana:", "> *Ana*:", "__Ana__:"]), WORDS)
def test_marks_never_change_the_words(label, words):
    marked = " ".join(mark.format(word) for mark, word in words)
    plain = " ".join(word for _, word in words)
    assert read_text(f"{label} {marked}").dialogue(0, 10**6) == f"Ana: {plain}"
