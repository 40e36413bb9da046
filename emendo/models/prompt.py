from django.conf import settings
from django.db import models
from django.db.models import Q


class PromptVersion(models.Model):
    """The text of one stage's prompt. A trigger lets nothing change but `active`."""

    stage = models.SlugField(max_length=64)
    version = models.PositiveIntegerField()
    text = models.TextField()
    active = models.BooleanField(default=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        help_text="Empty for a prompt that came with Emendo.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["stage", "version"], name="one_prompt_per_version"),
            models.UniqueConstraint(
                fields=["stage"], condition=Q(active=True), name="one_active_prompt"
            ),
        )

    def __str__(self) -> str:
        return f"{self.stage} v{self.version}"
