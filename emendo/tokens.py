"""Issues, checks and revokes API tokens."""

import hashlib
import secrets

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from emendo.errors import InvalidInput
from emendo.models import ApiToken


def api_user(name: str) -> User:
    """The user of that name. A new one has no password, and so no way into the admin."""
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise InvalidInput(f"{name!r} cannot name a user. {error.messages[0]}") from None
    user, _ = User.objects.get_or_create(username=name, defaults={"password": make_password(None)})
    return user


def issue(user: User, role: str) -> str:
    """Returns the secret, which cannot be seen again."""
    if not user.is_active:
        raise InvalidInput(f"The user {user} is deactivated, so a token would not work.")
    secret = f"emendo_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, role=role, digest=_digest(secret), hint=secret[-4:])
    return secret


def find(secret: str) -> ApiToken | None:
    usable = ApiToken.objects.filter(revoked_at=None, user__is_active=True)
    return usable.select_related("user").filter(digest=_digest(secret)).first()


def revoke(tokens: QuerySet[ApiToken]) -> int:
    return tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
