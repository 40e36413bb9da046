import pytest
from django.template import Context, Template


def render(url, label=""):
    return Template("{% load links %}{{ url|link:label }}").render(Context(locals()))


def test_a_web_address_is_a_link_and_both_parts_are_escaped():
    assert render('https://example.org/?a="b"', "<b>") == (
        '<a href="https://example.org/?a=&quot;b&quot;" target="_blank" '
        'rel="noopener noreferrer">&lt;b&gt;</a>'
    )


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", " JavaScript://example.org/%0aalert(1)", "data:,x", "//a.org"]
)
def test_anything_else_stays_text(url):
    assert render(url) == url


def test_no_address_shows_nothing():
    assert render(None) == ""
