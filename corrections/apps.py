from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CorrectionsConfig(AppConfig):
    name = "corrections"
    verbose_name = "Knowledge"

    def ready(self) -> None:
        from corrections.knowledge import categories

        post_migrate.connect(categories.seed, sender=self)
