"""CSV and TSV, with any usual separator.

The csv module lets one stray quotation mark swallow the rows below it. Here a cell counts as
quoted only if it also ends properly, so that the damage stays on its own line.
"""

import re
from collections.abc import Iterator
from itertools import islice

from emendo.files.limits import check_cells, check_rows
from emendo.files.tables import (
    MAX_ROWS_ABOVE_HEADER,
    Row,
    Table,
    Vocabulary,
    header_score,
    table_of,
    without_blanks,
)

SEPARATORS = ",;\t|"
LINE_END = re.compile(r"\r\r\n|\r\n?|\n")
OPENING_LENGTH = 20_000
QUOTED = r'(?:[^"]++|"")*+'
# TSV is often written without quoting, so there a quotation mark does not reach into other rows.
QUOTED_IN_TSV = r'(?:[^"\r\n]++|"")*+(?:[^"\t]++|"")*+'


def read_table(text: str, vocabulary: Vocabulary) -> Table | None:
    """None if no separator reveals a header."""

    def best_score(separator: str) -> int:
        rows = islice(split_rows(text[:OPENING_LENGTH], separator), MAX_ROWS_ABOVE_HEADER)
        return max((header_score(row, vocabulary) for row in rows), default=0)

    separator = max(SEPARATORS, key=best_score)
    if not best_score(separator):
        return None
    return table_of(list(split_rows(text, separator)), vocabulary)


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold something, numbered by the line on which they start."""
    return without_blanks(_rows(text, separator))


def _rows(text: str, separator: str) -> Iterator[Row]:
    is_tsv = separator == "\t"
    cell = re.compile(
        rf' *+(?:"(?P<quoted>{QUOTED_IN_TSV if is_tsv else QUOTED})"[ \xa0]*+'
        rf"|(?P<bare>[^{separator}\r\n]*+))(?P<end>[{separator}]|{LINE_END.pattern}|\Z)"
    )
    row_count, line, start, error = 0, 1, 0, ""
    cells: list[str] = []
    for cell_count, found in enumerate(cell.finditer(text)):
        check_cells(cell_count)
        bare = found["bare"]
        cells.append(found["quoted"].replace('""', '"') if bare is None else bare)
        if bare and bare[0] == '"' and bare.count('"') % 2 and not is_tsv:
            error = "A quotation mark is opened and not closed."
        if found["end"] != separator:
            check_rows(row_count)
            yield Row(line, cells, error)
            line += len(LINE_END.findall(text, start, found.end()))
            row_count, start, error, cells = row_count + 1, found.end(), "", []
