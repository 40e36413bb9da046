import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_manual_has_a_table_row_for_every_setting_and_names_no_other():
    code = "".join(path.read_text() for path in (ROOT / "config").rglob("*.py"))
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    rows = "".join(re.findall(r"^\| `[A-Z].*", manual, re.MULTILINE))
    name = re.compile(r"EMENDO_(?!TEST_)[A-Z0-9_]+")
    assert set(name.findall(code)) == set(name.findall(rows)) == set(name.findall(manual))
