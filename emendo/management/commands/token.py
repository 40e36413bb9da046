from typing import Any

from django.core.management.base import CommandParser

from emendo import tokens
from emendo.errors import InvalidInput
from emendo.management.base import EmendoCommand
from emendo.models import ApiToken, TokenRole


class Command(EmendoCommand):
    help = "Prints a new API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="The user it belongs to, made if new.")
        parser.add_argument("--role", choices=TokenRole.values, default=TokenRole.CLIENT.value)
        parser.add_argument(
            "--revoke", action="store_true", help="Revoke the user's tokens instead."
        )

    def handle(self, *args: Any, name: str, role: str, revoke: bool, **options: Any) -> None:
        if not revoke:
            self.stdout.write(tokens.issue(tokens.api_user(name), role))
        elif revoked := tokens.revoke(ApiToken.objects.filter(user__username=name)):
            self.stdout.write(f"Tokens revoked: {revoked}.")
        else:
            raise InvalidInput(f"{name!r} has no token in use.")
