"""Bytes to text, whatever the encoding."""

import codecs
import re

from emendo.errors import InvalidInput

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Read as Windows-1252, other code pages give strings of accents, or symbols inside words.
GARBLED = re.compile(r"[\xc0-\xff]{4}|[A-Za-z][\xa1-\xac\xaf\xb1-\xb3\xb9\xbc-\xbf][a-z]")


def decode(data: bytes) -> str:
    encoding = _marked_encoding(data) or _wide_encoding(data) or _narrow_encoding(data)
    text = data.decode(encoding, "replace")
    body = text.rstrip("\0")  # Some recorders pad their files.
    has_many_controls = len(CONTROL.findall(body)) > max(2, len(body) // 50)
    if has_many_controls and not data.startswith(codecs.BOM_UTF8):
        raise InvalidInput("This is binary data, not text. Check that it is the right file.")
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _not_readable(data[: error.start].decode(encoding), encoding) from None
    garbled = list(GARBLED.finditer(text)) if encoding == "cp1252" else []
    if len(garbled) > len(text) // 1000:
        raise _not_readable(text[: garbled[0].start()], encoding)
    return body.lstrip("\ufeff")


def _marked_encoding(data: bytes) -> str | None:
    return next((name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 without a mark: the reading that shows the most spaces and ASCII."""
    sample = data[:4096]
    if b"\0" not in sample.rstrip(b"\0"):
        return None
    readings = {name: sample.decode(name, "replace") for name in ("utf-8", *WIDE_ENCODINGS)}

    def plausibility(name: str) -> float:
        text = readings[name]
        flaws = len(CONTROL.findall(text)) + len(re.findall(r"[\ue000-\uf8ff\ufffd]", text))
        return (len(re.findall(r"[ -~\r\n\u3002]", text)) - 3 * flaws) / len(text)

    best = max(readings, key=plausibility)
    return best if best in WIDE_ENCODINGS and plausibility(best) > 0.02 else None


def _narrow_encoding(data: bytes) -> str:
    """Damaged UTF-8 is still UTF-8: as Windows-1252, all its accents would be garbled."""
    text = data.decode("utf-8", "surrogateescape")
    invalid = len(re.findall(r"[\udc80-\udcff]", text))
    valid = len(re.findall(r"[^\x00-\x7f]", text)) - invalid
    return "utf-8" if 3 * valid >= invalid else "cp1252"


def _not_readable(text_before: str, encoding: str) -> InvalidInput:
    line = len(re.findall(r"\r\n?|\n", text_before)) + 1
    expected = "UTF-8 or Windows-1252" if encoding == "cp1252" else encoding.upper()
    return InvalidInput(f"The text on line {line} is not {expected}. Save the file as UTF-8.")
