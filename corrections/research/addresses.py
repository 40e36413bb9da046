"""Whose page a URL names."""

import re
from functools import cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import tldextract

from emendo.validation import is_web_address

# Each is followed by the address of the page that it copies.
_ARCHIVE = re.compile(
    r"https?://(?:(?:web\.|wayback\.|www\.)?archive\.org/web/[\w*]+/"
    r"|archive\.(?:today|ph|is|li|md|vn|fo)/(?:[\d.-]+|newest|oldest|o/\w+)/"
    r"|webcache\.googleusercontent\.com/search\?q=cache:(?:[\w-]{12}:)?"
    r"|[\w-]+\.cdn\.ampproject\.org/[cv]/(?:s/)?|www\.google\.com/amp/(?:s/)?)"
    r"(?:(https?):/+)?(.+)",
    re.IGNORECASE,
)
# Their short links do not show what they copy.
_OPAQUE_ARCHIVE = re.compile(r"archive\.(today|ph|is|li|md|vn|fo)|perma\.cc|ghostarchive\.org")
_TRACKING = re.compile(r"utm_.*|fbclid|gclid")


def original(url: str) -> str:
    """The page itself, for an archive's or a cache's copy."""
    while copy := _ARCHIVE.fullmatch(url):
        inner = f"{copy[1] or 'https'}://{copy[2]}"
        if not is_web_address(inner):
            break
        url = inner
    return url


def host_of(url: str) -> str:
    # Browsers end the host at a backslash, and Python does not.
    address = original(url).replace("\\", "/")
    host = urlsplit(address).hostname if is_web_address(address) else ""
    return (host or "").rstrip(".").removeprefix("www.")


def hides_its_origin(url: str) -> bool:
    return bool(_OPAQUE_ARCHIVE.fullmatch(host_of(url)))


def registered_domain(host: str) -> str:
    """What one owner holds: bbc.co.uk for news.bbc.co.uk."""
    parts = _splitter()(host)
    if parts.ipv4 or parts.ipv6:
        return host
    return parts.top_domain_under_public_suffix or ".".join(host.split(".")[-2:])


def page_key(url: str) -> str:
    """Equal for two addresses of one page."""
    parts = urlsplit(original(url))
    query = [pair for pair in parse_qsl(parts.query) if not _TRACKING.fullmatch(pair[0])]
    return f"{host_of(url)}{unquote(parts.path).rstrip('/')}?{urlencode(sorted(query))}"


@cache
def _splitter() -> tldextract.TLDExtract:
    """With the bundled list of suffixes: no download, and no cache on disk."""
    return tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
