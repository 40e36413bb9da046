"""Reads settings from the environment and `.env`, and refuses values that cannot work."""

import math
import os
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

_SWITCH_WORDS = {
    **dict.fromkeys(("1", "true", "yes", "on"), True),
    **dict.fromkeys(("0", "false", "no", "off"), False),
}

_env_file = Path(os.environ.get("EMENDO_ENV_FILE", ".env"))
if _env_file.is_file():
    # Notepad starts a file with a byte-order mark, which would hide the first setting.
    environ.Env.read_env(_env_file, encoding="utf-8-sig", parse_comments=False)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return [word.strip() for word in text(name, default).split(",") if word.strip()]


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise _refusal(name, f"one of {', '.join((default, *others))}")
    return value


def switch(name: str, default: bool) -> bool:
    try:
        return _SWITCH_WORDS[text(name, str(default)).lower()]
    except KeyError:
        raise _refusal(name, "true or false") from None


def number(name: str, default: float, low: float = 0, high: float = math.inf) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not (math.isfinite(value) and low <= value <= high):
        bounds = f"of {low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"
        raise _refusal(name, f"a number {bounds}")
    return value


def share(name: str, default: float) -> float:
    return number(name, default, high=1)


def count(name: str, default: int, low: int = 0) -> int:
    value = number(name, default, low)
    if not value.is_integer():
        raise _refusal(name, "a whole number")
    return int(value)


def _refusal(name: str, expected: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {expected}, not {text(name)!r}.")
