"""Refuses what would otherwise be misread as prose, and says what to do with it."""

import csv
import re

from emendo.errors import InvalidInput

CONVERT = "Convert it to plain text, SRT or WebVTT."
SIGNATURES = {
    rb"ID3[\x02-\x04]|\xff[\xe3\xf1-\xf3\xf9-\xfb]|OggS\0|fLaC[\0\x80]|RIFF....(WAVE|AVI )"
    rb"|FORM....AIF|\0...ftyp|\x1aE\xdf\xa3|0&\xb2u|\0\0\x01[\xb3\xba]|FLV\x01|#!AMR": (
        "This is audio or video. Transcribe it first, with Whisper for example, and give the "
        "SRT or WebVTT file."
    ),
    rb"%PDF-": "This is a PDF. Copy its text into a plain text file, or run pdftotext on it.",
    rb"PK\x03\x04.*word/": "This is a Word document (DOCX). Save it as plain text.",
    rb"PK\x03\x04|\x1f\x8b": "This is an archive or an office file. Unpack it, or save it as text.",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": "This is a Word or RTF document. Save it as plain text.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "This is an image. Give the transcript as text.",
}
OPENINGS = {
    # The opening alone settles it, so JSON Lines and truncated JSON are caught as well.
    "JSON": r'(\[\s*)*\{\s*("[^"\n]*"\s*:|\})|\[\s*("[^"\n]*"\s*,|\]\s*$)',
    "HTML or XML": r"<(\?xml|!doctype|html|tt[\s>]|sami>|transcript>)",
    "SubStation Alpha": r"\[Script Info\]",
}
TEXT_COLUMNS = frozenset(
    {"text", "sentence", "transcript", "utterance", "content", "speech", "dialogue", "caption"}
)
OTHER_COLUMNS = frozenset({"speaker", "name", "start", "end", "time", "timestamp", "id", "date"})


def refuse_other_files(data: bytes) -> None:
    for signature, advice in SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise InvalidInput(advice)


def refuse_other_text(text: str) -> None:
    text = text.strip(" \n")
    for name, opening in OPENINGS.items():
        if re.match(opening, text, re.IGNORECASE):
            raise InvalidInput(f"This is {name}, which is not a format that is read. {CONVERT}")
    lines = [line[:2000] for line in text.split("\n", 50)[:50] if line.strip()]
    for delimiter in ",;\t|":
        if _is_table([next(csv.reader([line], delimiter=delimiter)) for line in lines], delimiter):
            raise InvalidInput(
                f"This is a table (CSV or TSV), which is not a format that is read. {CONVERT}"
            )


def _is_table(rows: list[list[str]], delimiter: str) -> bool:
    if any(map(_names_columns, rows[:10])):
        return True
    # With no known header: rows of one width. Prose has commas too, but a space follows them.
    widths = [
        len(row)
        for row in rows
        if len(row) > 1 and row[0] and not any(cell.startswith(" ") for cell in row)
        if not (delimiter == "\t" and row[0].endswith(":")) and not _is_split_number(row)
    ]
    commonest = max(map(widths.count, widths), default=0)
    return commonest >= max(3, 0.8 * len(rows))


def _is_split_number(row: list[str]) -> bool:
    """Such as "It cost 1,200 dollars"."""
    return (
        row[0][-1].isdigit()
        and row[1][:1].isdigit()
        and (" " in row[0] or (":" in row[0] and len(row) == 2))
    )


def _names_columns(row: list[str]) -> bool:
    names = [re.findall(r"[a-z0-9]+", cell.lower()) for cell in row]
    known = [name for name in names if (TEXT_COLUMNS | OTHER_COLUMNS).intersection(name)]
    if any(len(name) > 3 for name in names) or any(cell.endswith((".", "?", "!")) for cell in row):
        return False
    return len(known) >= 2 or (bool(known) and len(row) > 1 and not row[1].startswith(" "))
