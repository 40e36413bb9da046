"""Takes out of a post or a spoken sentence what is no part of its statement."""

import re
import unicodedata

_LINK = re.compile(r"(?:https?://|\bwww\.|pic\.twitter\.com/)\S+")
# An embedded post ends with its author and its date.
_SIGNATURE = re.compile(r"[\u2014\u2013]([^\u2014\u2013]{0,80})\(@\w+\)[\w ,.:]{0,30}$")
_TAG = re.compile(r"[#@](\w+)")
_JOINT = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z])")
_FILLER = re.compile(
    r"(?<![\w'-])(?:[Uu]h+|[Uu]m+|[Ee]rm|[Hh]mm+)(?![\w'-]),?"
    r"|(?:^|(?<=,) )(?i:you know|I mean|like|well|okay|so|yeah|look|listen),"
)


def plain(text: str) -> str:
    """The statement alone: no links, signature or fillers, and tags split into words."""
    body = _LINK.sub(" ", _SIGNATURE.sub("", unicodedata.normalize("NFKC", text).strip()))
    body = _TAG.sub(lambda tag: " " + _JOINT.sub(" ", tag[1]), body).replace("\u2019", "'")
    return " ".join(_FILLER.sub(" ", body).split()) or text.strip()
