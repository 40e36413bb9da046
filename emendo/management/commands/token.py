from typing import Any

from django.core.management.base import CommandParser

from emendo import tokens
from emendo.management.base import EmendoCommand
from emendo.models import Role


class Command(EmendoCommand):
    help = "Prints a new API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="The user it belongs to, made if new.")
        parser.add_argument("--role", choices=Role.values, default=Role.CLIENT.value)

    def handle(self, *args: Any, name: str, role: str, **options: Any) -> None:
        self.stdout.write(tokens.issue(tokens.api_user(name), role))
