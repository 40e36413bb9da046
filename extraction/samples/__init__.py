"""The transcript that a new installation starts with. Its town and people are invented."""

from pathlib import Path
from typing import Any

from extraction.readers import read_text
from extraction.runs import starting

PATH = Path(__file__).with_name("water_board.txt")


def add_sample(**_: Any) -> None:
    starting.submit(read_text(PATH.read_text(encoding="utf-8")), is_sample=True)
