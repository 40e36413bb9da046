"""A document as a person gives it: with its text, or as a URL alone."""

from typing import Any

from corrections.research.documents import DocumentContent
from corrections.research.web import pages
from emendo.validation import Input, Text, WebAddress, parse


class _Link(Input):
    url: WebAddress
    text: Text = ""


def content_from(given: Any) -> DocumentContent:
    """Fetches the page if there is no text. Details that were given outrank the page's own."""
    link = parse(_Link, given)
    if link.text:
        return parse(DocumentContent, given)
    page = pages.fetch(link.url)
    details = {
        name: given.get(name) or getattr(page, name) for name in ("title", "publisher", "published")
    }
    return parse(DocumentContent, {"url": page.url, "text": page.text, **details})
