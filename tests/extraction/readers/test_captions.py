from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emendo.errors import InvalidInput
from extraction.readers import read_text


def rows(text):
    return [astuple(segment) for segment in read_text(text).segments]


def webvtt(*texts):
    return "WEBVTT\n\n" + "".join(
        f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{text}\n\n" for n, text in enumerate(texts)
    )


def turns(*texts):
    return [row[2:] for row in rows(webvtt(*texts))]


SRT = "1\n00:00:01,500 --> 00:00:03,000\nIt began in\n\n2\n01:02:03,004 --> 01:02:05,000\n1999\n"


@pytest.mark.parametrize(
    "text",
    [
        SRT,
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n", "\n\n"),
        SRT.replace("\n", " \r\n"),
        SRT.replace("1\n", "", 1).replace("\n2\n", "\n"),
        SRT.replace("-->", "->"),
        SRT.replace("03,000", "03,000 X1:10 X2:20 Y1:5 Y2:9"),
        "\n\nTitle: History\n\n" + SRT,
    ],
)
def test_srt_as_tools_and_people_write_it(text):
    assert rows(text) == [(1.5, 3.0, None, "It began in"), (3723.004, 3725.0, None, "1999")]


@pytest.mark.parametrize(
    "timing",
    ["0:0:1.5 --> 0:1:5.320", "1.500 --> 65.320", "00:01.500-->01:05.320 align:start line:0"],
)
def test_times_in_every_spelling(timing):
    assert rows(f"WEBVTT\n\n{timing}\nHello.") == [(1.5, 65.32, None, "Hello.")]


def test_text_beside_the_timing_as_whisper_prints_it():
    text = "[00:00.000 --> 00:02.000]  Hello.\n[00:02.000 --> 00:04.000]  Bye."
    assert rows(text) == [(0, 2, None, "Hello."), (2, 4, None, "Bye.")]


def test_header_comments_styles_and_identifiers_are_not_speech():
    transcript = read_text(
        "WEBVTT - A talk\nKind: captions\nLanguage: en-GB\n\nSTYLE\n::cue { color: red }\n\n"
        "NOTE checked\nby Ana\n\nthe opening\n00:01.000 --> 00:02.000\nNOTE this well.\n\n"
        "NOTE again\n\n9f2c/15-0\n00:02.000 --> 00:03.000\nBye."
    )
    assert (transcript.text, transcript.metadata) == ("NOTE this well. Bye.", {"language": "en"})


def test_zoom_names_in_any_case():
    assert turns("Ana Ruiz: Hi.", "stokes: It is simple: no.", "Bo's iPhone (2): Yes.") == [
        ("Ana Ruiz", "Hi."),
        ("stokes", "It is simple: no."),
        ("Bo's iPhone (2)", "Yes."),
    ]


def test_a_name_holds_until_the_next_one():
    assert turns("Ana: We love", "America: the land", "of plenty.", "Bo: Yes.", ">> Why?") == [
        ("Ana", "We love"),
        ("Ana", "America: the land"),
        ("Ana", "of plenty."),
        ("Bo", "Yes."),
        (None, "Why?"),
    ]


def test_where_every_cue_is_named_an_unnamed_one_has_no_speaker():
    named = "<v Ana Ruiz>OK,\nfine.</v>"
    assert turns(named, named, named, "Good.") == [("Ana Ruiz", "OK, fine.")] * 3 + [
        (None, "Good.")
    ]


@pytest.mark.parametrize(
    "cue", ["<v Ana>Hi.</v> <v.loud Bo>Bye.", "Ana: Hi.\nBo: Bye.", "[Ana]: Hi.\n- Bo: Bye."]
)
def test_two_speakers_in_one_cue(cue):
    assert turns(cue) == [("Ana", "Hi."), ("Bo", "Bye.")]


@pytest.mark.parametrize(
    ("cue", "said"),
    [
        ('{\\an8}<i>Q&amp;A</i> <font color="red">now</font>', "Q&A now"),
        ("a < b, c > d, &lt;i&gt;, ?x=1&copy=2", "a < b, c > d, <i>, ?x=1&copy=2"),
        ("[door slams] Who is it? (laughs) ♪", "Who is it?"),
        ("He [the mayor] left (in May).", "He [the mayor] left (in May)."),
        ("-5 degrees", "-5 degrees"),
    ],
)
def test_markup_and_sounds_go_but_words_stay(cue, said):
    assert turns(cue, "[Music]", "") == [(None, said)]


def test_rolling_captions_give_each_word_once():
    text = webvtt(
        " \nwe<00:00.500><c> said</c>", "we said\n ", "we said\nno", "no\n ", "no\nno", "no\n "
    )
    assert rows(text) == [(0, 1, None, "we said"), (2, 3, None, "no"), (4, 5, None, "no")]


def test_rolling_captions_without_word_times():
    assert read_text(webvtt("one", "one\ntwo", "two\nthree")).text == "one two three"


def test_a_line_said_twice_is_kept_twice():
    assert read_text(webvtt("No.", "No.", "No.")).text == "No. No. No."


def test_text_that_lost_its_timing_is_kept_without_one():
    assert rows(SRT + "\n3\nor so.\n")[-1] == (None, None, None, "or so.")


@pytest.mark.parametrize("broken", ["01:02:0x,004", "01:62:03,004", "01: 02: 03,004"])
def test_a_broken_time_is_left_out_and_its_speech_kept(broken):
    first, (_, *rest) = rows(SRT)
    assert rows(SRT.replace("01:02:03,004", broken)) == [first, (None, *rest)]


def test_a_broken_end_leaves_the_start():
    assert rows("00:01.000 --> 00:0x.000\nHello.") == [(1, None, None, "Hello.")]


def test_a_broken_timing_that_may_hold_speech_is_refused():
    with pytest.raises(InvalidInput, match="timing on line 6"):
        read_text(SRT.replace("01:02:03,004", "01:02 we agree"))


def test_a_file_with_no_readable_time_is_refused():
    with pytest.raises(InvalidInput, match="timing on line 2"):
        read_text("1\n00:00:01:12:00 --> 00:00:02:00:00\nHello.")


SPEECH = st.lists(st.sampled_from(["we", "Olé", "42", "نعم", "😀", "a < b"]), min_size=1).map(
    " ".join
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 10**8), SPEECH), min_size=1), st.booleans())
def test_written_cues_are_read_back(cues, is_numbered):
    text = ""
    for number, (ms, said) in enumerate(cues, 1):
        time = f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02},{ms % 1000:03}"
        text += f"{number}\n" * is_numbered + f"{time} --> {time}\n{said}\n\n"
    assert rows(text) == [(ms / 1000, ms / 1000, None, said) for ms, said in cues]


def test_a_start_that_cannot_be_read_is_warned_of():
    cues = "WEBVTT\n\n00:01.000 --> 00:02.000\nOne.\n\n00:0x.500 --> 00:04.000\nTwo.\n"
    transcript = read_text(cues)
    assert transcript.text == "One. Two."
    assert "line 6 cannot be read" in transcript.warnings[0]
