"""The article in a web page, without its menus and comments."""

import codecs
from contextlib import suppress
from datetime import date
from email.message import Message

from django.conf import settings

from corrections.research.shapes import Page
from corrections.research.web.download import Download, download
from corrections.research.web.guard import Unreadable
from emendo.files import dates
from emendo.files.decoding import decode
from emendo.wording import storable

_HTML = ("text/html", "application/xhtml+xml")
# Python's own codecs, which a page could name. Punycode takes quadratic time.
_NO_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")


def fetch(url: str) -> Page:
    """The page has the address that it was served from: a redirect borrows no credibility."""
    got = download(url)
    header = Message()
    header["content-type"] = got.content_type or "text/html"
    if header.get_content_type() not in (*_HTML, "text/plain"):
        raise Unreadable("It is not a web page, but a PDF or another file. Paste its text instead.")
    text = _declared_text(got.body, header.get_content_charset())
    if header.get_content_type() in _HTML:
        page = _article(got, text)
    else:
        page = Page(got.url, _tidy(text or decode(got.body)))
    if not page.text:
        raise Unreadable("The page has no text that can be read. Paste its text instead.")
    return page


def day_in(text: str | None) -> date | None:
    """A date as a site or a search service gives it, unless it is ambiguous."""
    iso = dates.chosen(dates.readings(text or ""), "any")
    return date.fromisoformat(iso[:10]) if iso else None


def _declared_text(body: bytes, charset: str | None) -> str:
    with suppress(LookupError, ValueError):
        if (codec := codecs.lookup(charset or "utf-8").name) not in _NO_CHARSETS:
            return body.decode(codec)
    return ""


def _article(got: Download, html: str) -> Page:
    import trafilatura

    found = trafilatura.bare_extraction(
        html or got.body,
        url=got.url,
        with_metadata=True,
        include_comments=False,
        # Its wider search takes any year on the page for the date.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if found is None or isinstance(found, dict):
        return Page(got.url)
    title, publisher = _tidy(found.title)[:500], _tidy(found.sitename)[:200]
    return Page(got.url, _tidy(found.text), title, publisher, day_in(found.date))


def _tidy(text: str | None) -> str:
    return storable(text or "").strip()[: settings.EMENDO_MAX_DOCUMENT_CHARACTERS]
