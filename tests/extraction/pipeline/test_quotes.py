import pytest

from extraction.pipeline.quotes import locate

TEXT = (
    "Café prices rose 🙂 sharply. We did not, uh, raise the the tax by 3.5 percent. "
    "ارتفعت الأسعار هذا العام. 物价今年上涨了。 Prices rose again, and then wages followed."
)


def found(quote, near=0):
    span = locate(quote, TEXT, near)
    return span and TEXT[slice(*span)]


@pytest.mark.parametrize(
    ("quote", "words"),
    [
        ("CAFÉ prices rose", "Café prices rose"),
        ("We did not raise the tax", "We did not, uh, raise the the tax"),
        ("ارتفعت الأسعار", "ارتفعت الأسعار"),
        ("今年上涨", "今年上涨"),
        ("Prices rose ... wages followed.", "prices rose 🙂 sharply. We did"),
    ],
)
def test_a_quote_is_found_despite_noise(quote, words):
    assert found(quote).startswith(words)


@pytest.mark.parametrize(
    "quote",
    [
        "We did raise the tax",
        "raise the tax by 35 percent",
        "raise the tax by 3 percent",
        "rices rose",
        "wages followed ... prices rose",
        "...",
        "",
    ],
)
def test_a_changed_quote_is_not_found(quote):
    assert found(quote) is None


def test_a_repeated_quote_is_placed_in_its_own_passage():
    assert found("prices rose", near=50) == "Prices rose"
    assert found("café prices", near=50) == "Café prices"


def test_an_ellipsis_cannot_join_distant_words():
    text = "Taxes " + "and so on. " * 60 + "rose."
    assert locate("Taxes ... rose", text) is None
