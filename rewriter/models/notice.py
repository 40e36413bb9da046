from django.db import models

from rewriter.models.proposal import Proposal, Status


class Notice(models.Model):
    """A message for Slack, worded when its event happened and kept until Slack has taken it."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="notices")
    event = models.CharField(max_length=16, choices=Status)
    turn = models.PositiveIntegerField(help_text="The proposal's, which tells occurrences apart.")
    message = models.JSONField()
    failures = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                fields=["proposal", "event", "turn"], name="one_notice_per_occurrence"
            ),
        )

    def __str__(self) -> str:
        return f"proposal {self.proposal_id} {self.event}"
