import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import Signal

from emendo.database.locks import lock_until_commit

# Sent once, so that the apps above can add their samples.
samples_wanted = Signal()


@transaction.atomic
def set_up(*, with_samples: bool) -> tuple[str, str] | None:
    """If there is no administrator yet, makes one, and returns the name and password."""
    lock_until_commit("first start")
    if User.objects.filter(is_superuser=True).exists():
        return None
    # An API client may have the name already, and must not be promoted.
    name = f"admin-{secrets.token_hex(2)}" if User.objects.filter(username="admin") else "admin"
    password = secrets.token_urlsafe(12)
    User.objects.create_superuser(name, password=password)
    if with_samples:
        samples_wanted.send(None)
    return name, password
