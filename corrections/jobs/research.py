"""Registers the jobs of research, which stand beside the functions that enqueue them."""

from django.apps import apps
from django.db.models.signals import post_migrate

from corrections.research import starting_sites
from corrections.research.documents import index_documents
from corrections.research.inquiries import carry_out

__all__ = ["carry_out", "index_documents"]

post_migrate.connect(starting_sites.seed, sender=apps.get_app_config("corrections"))
