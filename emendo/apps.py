from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class EmendoConfig(AppConfig):
    name = "emendo"
    verbose_name = "System"

    def ready(self) -> None:
        # Each app declares its kinds of job in its `jobs` module.
        autodiscover_modules("jobs")
