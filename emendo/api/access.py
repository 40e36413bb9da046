from typing import cast

from django.contrib.auth.models import User
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from emendo import tokens
from emendo.models import ApiToken, TokenRole


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = tokens.find(secret.strip())
        if token is None:
            raise AuthenticationFailed("The token is unknown or has been revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def token_of(request: Request) -> ApiToken:
    return cast(ApiToken, request.auth)


def is_moderator(request: Request) -> bool:
    return token_of(request).role == TokenRole.MODERATOR


def require_moderator(request: Request) -> None:
    if not is_moderator(request):
        raise PermissionDenied("This needs a moderator's token.")
