from django.conf import settings
from django.db import models


class Pipeline(models.Model):
    """Where a team's own pipeline can be asked to run a case. Its prompt has the same stage."""

    stage = models.SlugField(max_length=64, unique=True)
    url = models.TextField()
    secret = models.CharField(max_length=200, help_text="Signs each call, so it is kept as it is.")
    deterministic = models.BooleanField(default=False)
    cost_per_run = models.DecimalField(
        "cost per run (USD)", max_digits=12, decimal_places=6, default=0
    )
    registered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    registered_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.stage
