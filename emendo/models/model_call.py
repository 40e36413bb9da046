from django.db import models


class ModelCall(models.Model):
    """One request to a language model, and what it cost."""

    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    purpose = models.CharField(max_length=64)
    group = models.CharField(max_length=64, blank=True, db_index=True)
    engine = models.CharField(max_length=16)
    model = models.CharField(max_length=200)
    outcome = models.CharField(max_length=64)
    input_tokens = models.PositiveIntegerField(default=0)
    cache_write_tokens = models.PositiveIntegerField(default=0)
    cache_read_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cost = models.DecimalField("cost (USD)", max_digits=12, decimal_places=6, default=0)
    seconds = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.purpose} by {self.model}"
