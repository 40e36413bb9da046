import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def settings_named_in(*paths):
    return {name for path in paths for name in re.findall(r"EMENDO_[A-Z_]+", path.read_text())}


def test_the_manual_lists_every_setting_and_no_other():
    assert settings_named_in(ROOT / "docs" / "settings.md") == settings_named_in(
        *(ROOT / "config").glob("*.py")
    )
