"""The `emendo` command. It reaches the apps through their management commands."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.management import BaseCommand, get_commands, load_command_class

from emendo.causes import explain
from emendo.database import schema
from emendo.errors import InvalidInput
from emendo.management.base import exit_in_order_on_sigterm


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    exit_in_order_on_sigterm()
    try:
        _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if cause := explain(error):
            sys.exit(f"emendo: {cause}")
        raise


def _dispatch(arguments: list[str]) -> None:
    name = arguments[0] if arguments else "help"
    if name == "--version":
        print(version("emendo"))
        return
    _read_settings()
    django.setup()
    if name in ("help", "-h", "--help"):
        print(_usage())
    elif name in get_commands():
        command = _load(name)
        # Django's `createsuperuser` and `changepassword` would only warn, and then fail.
        if command.requires_migrations_checks and not {"-h", "--help"} & set(arguments):
            schema.migrate()
        command.run_from_argv(["emendo", *arguments])
    else:
        sys.exit(f"emendo: There is no command {name!r}. `emendo help` lists them.")


def _read_settings() -> None:
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except (ValueError, RuntimeError) as error:
        # Libraries refuse a time zone, a database's URL or a `~name` in these ways.
        raise InvalidInput(f"A setting cannot be used: {error}") from error


def _load(name: str) -> BaseCommand:
    return load_command_class(get_commands()[name], name)


def _usage() -> str:
    ours = sorted(name for name, app in get_commands().items() if app in settings.PRODUCT_APPS)
    lines = [f"  {name:<10} {_load(name).help}" for name in ours]
    closing = "Add --help to a command for its options. Django's own commands work too."
    return "\n".join(["usage: emendo COMMAND [ARGUMENTS]", "", *lines, "", closing])
