from django.conf import settings
from django.db import models
from django.db.models import Q

from feedback.models.feedback import Feedback


class InboxItem(models.Model):
    """Feedback as it arrived, until a worker has stored and embedded it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        PROCESSED = "processed"
        FAILED = "failed"

    payload = models.TextField(help_text="The item, as JSON.")
    origin = models.CharField(max_length=8, choices=Feedback.Origin)
    # Neither is ever looked up from the other side, and an index would slow every sync.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, db_index=False
    )
    token = models.ForeignKey(
        "emendo.ApiToken", models.PROTECT, null=True, blank=True, db_index=False
    )
    identity = models.CharField(max_length=32, blank=True)
    digest = models.CharField(max_length=32)
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    error = models.TextField(blank=True)
    received_at = models.DateTimeField()
    processed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (
            models.Index(fields=["id"], condition=Q(status="pending"), name="inbox_next"),
            # Finds a replay of an item that is still waiting.
            models.Index(fields=["identity"], condition=Q(status="pending"), name="inbox_replay"),
        )

    def __str__(self) -> str:
        return f"inbox item {self.pk}"


class Remote(models.Model):
    """How far the feedback of another system has been pulled."""

    address = models.CharField(max_length=2000, unique=True)
    cursor = models.DateTimeField(null=True, blank=True)
    pulled_at = models.DateTimeField(null=True, blank=True)
    last_error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.address
