import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.readers import read_text


def rows(text):
    return [(s.start, s.speaker, s.text) for s in read_text(text).segments]


@pytest.mark.parametrize(
    "layout",
    [
        "{name} [{time}]\n{text}\n\n",
        "{name}  {time}\n{text}\n",
        "{name} ({time}): {text}\n",
        "{name} ({time}):\n\n{text}\n\n",
        "[{time}] {name}: {text}\n",
        "{time} - {name}: {text}\n",
        "{time}\n{name}: {text}\n",
        "[{name}] {time}\n{text}\n",
        "**{name}** ({time}): {text}\n",
    ],
)
def test_turns_with_times(layout):
    turns = [("0:05", "Ana Ruiz", "Hello."), ("1:02:03", "Bo", "We meet at 10:30.")]
    text = "".join(layout.format(time=time, name=name, text=said) for time, name, said in turns)
    assert rows(text) == [(5, "Ana Ruiz", "Hello."), (3723, "Bo", "We meet at 10:30.")]


@pytest.mark.parametrize(
    "layout", ["{}: {}\n", "{}:\t{}\n", "{}:\n{}\n\n", "**{}:** {}\n", "{}\n{}\n"]
)
@pytest.mark.parametrize("names", [("Dr. Ana de Souza", "Bo"), ("CHAIR LEE", "SPEAKER_01")])
def test_turns_without_times(layout, names):
    turns = [(names[0], "Hello."), (names[1], "Yes, hello."), (names[0], "Bye.")]
    assert rows("".join(layout.format(*turn) for turn in turns)) == [(None, *t) for t in turns]


def test_a_title_line_does_not_hide_the_speakers():
    assert [row[1] for row in rows("Budget talk\nAna: hi there\nBo: hello")] == ["Ana", "Bo"]


def test_labels_of_an_official_record():
    assert rows("CHAIR LEE. Good day.\nMr. RUIZ. Thank you.") == [
        (None, "CHAIR LEE", "Good day."),
        (None, "Mr. RUIZ", "Thank you."),
    ]


def test_a_turn_keeps_its_speaker_and_time_over_paragraphs():
    assert rows("Ana [0:05]\nOne.\n\nNote: two.\n\nBo: Three.\nCy: Four.") == [
        (5, "Ana", "One."),
        (5, "Ana", "Note: two."),
        (None, "Bo", "Three."),
        (None, "Cy", "Four."),
    ]


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["11:59:50 AM", "12:00:10 PM", "1:00:00 PM"], [0, 20, 3610]),
        (["11:59 p.m.", "12:01 a.m."], [0, 120]),
        (["23:59:00", "00:00:30"], [0, 90]),
        (["00:10:00", "06:00:00"], [600, 21600]),
    ],
)
def test_clock_times_count_from_the_first(times, expected):
    text = "".join(f"Speaker 1 [{time}]\nHello.\n" for time in times)
    assert [start for start, _, _ in rows(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "The answer is simple: no",
        "Short answer: no.\nLong answer: also no.",
        "Note: prices rose.\nStep 1: cut costs.\nStep 2: wait.",
        "He said: go.\nHe said: stay.",
        "Our plan: cut taxes.\nTheir plan: raise them.",
        "We saw a film.\nStar Wars: A New Hope was long.",
        "Inflation: it fell.\nWages rose.",
        "Source: a report says so.",
        "10:30 suits me.",
        "3.5 --> 4.0 is a rise.",
        "If a < b then <script>alert(1)</script> &amp; <b>so</b> on.",
        "Yes, we can.\nNo, we cannot.\nWell, maybe.",
        "It cost 1,200 dollars.\nThen 1,300 dollars.\nNow 1,400 dollars.",
        "The Economy\nPrices rose.\nThe Border\nCrossings fell.",
        "THANK YOU\nWE ARE LIVE\nTHANK YOU\nGOOD NIGHT",
        "[The mayor] said so.",
    ],
)
def test_prose_stays_as_it_is(text):
    assert rows(text) == [(None, None, line) for line in text.split("\n")]


def test_wrapped_lines_make_one_paragraph():
    wrapped = "The committee met on Tuesday and heard at length from\nSenator Lee, who\nobjected."
    assert [text for _, _, text in rows(f"Budget\n{wrapped}\n\n[Applause]\n\nNext.")] == [
        "Budget",
        wrapped.replace("\n", " "),
        "Next.",
    ]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Ana", "José Núñez", "SPEAKER 2", "stokes", "محمد"]),
            st.sampled_from(["Yes", "it is this: no", "At 10:30.", "10:30", "1,200", "Bo", "😀"]),
        ),
        min_size=1,
    )
)
def test_written_turns_are_read_back(turns):
    text = "\n".join(f"{name}: {said}" for name, said in turns)
    assert rows(text) == [(None, *turn) for turn in turns]


def test_a_numbered_speaker_may_be_in_lower_case():
    [segment] = read_text("speaker 1 [0:05]\nprices rose.").segments
    assert (segment.speaker, segment.start) == ("speaker 1", 5)
