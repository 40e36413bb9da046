import os
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from config.environment import choice, count, number, share, switch, text, words


@pytest.mark.parametrize(
    ("value", "read", "defaults", "expected"),
    [
        ("  ", text, ["default"], "default"),
        (" a, b c,,", words, [], ["a", "b c"]),
        ("OpenAI", choice, ["builtin", "openai"], "openai"),
        ("Off", switch, [True], False),
        ("", switch, [True], True),
        ("0", number, [5], 0),
        ("1", share, [0.5], 1),
        ("2e6", count, [1], 2_000_000),
    ],
)
def test_a_value_is_read(monkeypatch, value, read, defaults, expected):
    monkeypatch.setenv("EMENDO_X", value)
    assert read("EMENDO_X", *defaults) == expected


@pytest.mark.parametrize(
    ("value", "read", "defaults", "expected"),
    [
        ("gpt", choice, ["builtin", "openai"], "one of builtin, openai"),
        ("maybe", switch, [True], "true or false"),
        ("inf", number, [1], "a number of 0 or more"),
        ("0,5", share, [0.5], "a number from 0 to 1"),
        ("95", share, [0.5], "a number from 0 to 1"),
        ("0", count, [1, 1], "a number of 1 or more"),
        ("1.5", count, [1], "a whole number"),
    ],
)
def test_a_refusal_names_the_setting_and_what_it_takes(
    monkeypatch, value, read, defaults, expected
):
    monkeypatch.setenv("EMENDO_X", value)
    with pytest.raises(ImproperlyConfigured) as refusal:
        read("EMENDO_X", *defaults)
    assert str(refusal.value) == f"EMENDO_X must be {expected}, not {value!r}."


@pytest.fixture
def start_with(tmp_path, monkeypatch):
    """Gives the environment as a process that starts in `tmp_path` would come to have it."""
    monkeypatch.chdir(tmp_path)

    def start(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", variables)
            patch.setattr("environ.Env.ENVIRON", variables)
            runpy.run_path(environment.__file__)
        return variables

    return start


def test_the_env_file_fills_in_what_the_environment_lacks(tmp_path, start_with):
    (tmp_path / ".env").write_bytes('\ufeffA=1\r\n# Note\r\nexport B="x#y"\r\nC=file\r\n'.encode())
    assert start_with(C="shell") == {"A": "1", "B": "x#y", "C": "shell"}


def test_a_folder_called_env_is_passed_over(tmp_path, start_with):
    (tmp_path / ".env").mkdir()
    assert start_with() == {}


def test_a_named_file_must_exist(start_with):
    with pytest.raises(ImproperlyConfigured, match=r"prod\.env: No such file"):
        start_with(EMENDO_ENV_FILE="prod.env")


def test_another_encoding_is_refused(tmp_path, start_with):
    (tmp_path / ".env").write_text("A=1", encoding="utf-16")
    with pytest.raises(ImproperlyConfigured, match="save it as UTF-8"):
        start_with()
