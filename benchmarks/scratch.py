"""Importing this sets Django up on a database of its own, with default settings."""

import atexit
import os
import shutil
import tempfile

import django

for _name in list(os.environ):
    if _name.startswith(("EMENDO_", "DATABASE_URL")) and _name != "EMENDO_CACHE":
        del os.environ[_name]

_home = tempfile.mkdtemp(prefix="emendo-benchmark-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.update(
    EMENDO_HOME=_home, EMENDO_ENV_FILE=os.devnull, DJANGO_SETTINGS_MODULE="config.settings"
)
django.setup()
