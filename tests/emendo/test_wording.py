import pytest

from emendo.wording import fingerprint, is_storable, words


def test_words_keep_numbers_contractions_and_signs_whole():
    assert words("We\u2019re 3.5% down, in the U.S. -- from $1,200!") == [
        *("we're", "3.5", "%", "down", "in", "the", "us", "from", "$", "1,200")
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Taxes went up.", "  taxes   WENT up "),
        ("It's \u201cfree\u201d", 'It\u2019s "free"'),
        ("U.S. Senate", "US Senate"),
        ("caf\u00e9", "cafe\u0301"),
        ("in\u00adflation\u200b", "inflation"),
        ("long-term debt", "long term debt"),
        ("3\u20135 years", "3-5 years"),
        ("He voted no.", "he voted no"),
    ],
)
def test_spelling_that_carries_no_meaning_is_ignored(first, second):
    assert fingerprint(first) == fingerprint(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("It grew 3.5 percent", "It grew 35 percent"),
        ("It was -3 degrees", "It was 3 degrees"),
        ("It was \u20133 degrees", "It was 3 degrees"),
        ("The balance is -$5", "The balance is $5"),
        ("10\u00b2 cases", "102 cases"),
        ("1\u00bd years", "11\u20442 years"),
        ("We're out", "Were out"),
        ("Taxes went up?", "Taxes went up."),
        ("No, children were hurt.", "No children were hurt."),
        ("C++", "C"),
        ("...", "!!!"),
    ],
)
def test_spelling_that_carries_meaning_is_kept(first, second):
    assert fingerprint(first) != fingerprint(second)


def test_storable_text_has_no_nul_or_lone_surrogate():
    assert is_storable("plain, \u00f1 and \U0001f600")
    assert not is_storable("a\0b")
    assert not is_storable("a\ud83d")
