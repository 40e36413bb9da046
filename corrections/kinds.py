"""The closed vocabularies that matching shares with the apps above it."""

from django.db import models


class Stance(models.TextChoices):
    """How a speaker stands to a claim."""

    ASSERTS = "asserts"
    REPORTS = "reports"
    QUESTIONS = "questions"
    DISPUTES = "disputes"
