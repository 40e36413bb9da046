from django.conf import settings
from django.db import models


class TokenRole(models.TextChoices):
    CLIENT = "client"
    MODERATOR = "moderator"


class ApiToken(models.Model):
    """A user's key to the REST API. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="api_tokens")
    role = models.CharField(max_length=16, choices=TokenRole, default=TokenRole.CLIENT)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField("ends in", max_length=4, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"{self.user}'s token …{self.hint}"
