"""`{% load links %}`: addresses come from users, and only a web address may become a link."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from emendo.validation import is_web_address

register = template.Library()


@register.filter
def link(url: object, label: object = "") -> SafeString:
    """`{{ url|link }}` or `{{ url|link:title }}`. Anything but an http(s) URL stays text."""
    text = label or url or ""
    if not web_address(url):
        return format_html("{}", text)
    return format_html('<a href="{}" target="_blank" rel="noopener noreferrer">{}</a>', url, text)


@register.filter
def web_address(url: object) -> str:
    """The URL if it is an http(s) one, else nothing: for a link with markup of its own."""
    return url if isinstance(url, str) and is_web_address(url) else ""
