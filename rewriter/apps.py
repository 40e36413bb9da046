from django.apps import AppConfig


class RewriterConfig(AppConfig):
    name = "rewriter"
    verbose_name = "Fixes"

    def ready(self) -> None:
        import rewriter.samples.story  # noqa: F401  (It declares a job, and a receiver.)
