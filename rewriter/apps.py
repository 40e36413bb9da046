from django.apps import AppConfig


class RewriterConfig(AppConfig):
    name = "rewriter"
    verbose_name = "Fixes"
