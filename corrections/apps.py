from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CorrectionsConfig(AppConfig):
    name = "corrections"
    verbose_name = "Knowledge"

    def ready(self) -> None:
        from corrections.knowledge import categories
        from corrections.research import starting_sites

        post_migrate.connect(categories.seed, sender=self)
        post_migrate.connect(starting_sites.seed, sender=self)
