import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from emendo.errors import PermanentError
from emendo.home import is_root, make_home, secret_key


def test_the_key_is_made_once_and_closed_to_others(tmp_path):
    home = tmp_path / "new" / "home"
    key = secret_key(home)
    secret_key.cache_clear()
    assert secret_key(home) == key
    assert len(key) >= 50
    assert secret_key(tmp_path / "another") != key
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert stat.S_IMODE((home / "secret_key").stat().st_mode) == 0o600


def test_commands_that_start_together_agree_on_the_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(secret_key.__wrapped__, [tmp_path] * 8))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["secret_key"]


def test_a_file_cannot_be_a_home(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PermanentError, match="as EMENDO_HOME"):
        make_home(tmp_path / "file")


@pytest.mark.skipif(is_root(), reason="Root can write anywhere.")
def test_an_unwritable_home_is_named(tmp_path):
    (tmp_path / "home").mkdir(mode=0o500)
    with pytest.raises(PermanentError, match="as EMENDO_HOME: it cannot be written to"):
        secret_key(tmp_path / "home")
