from urllib.parse import urlsplit

from django.contrib import admin

from emendo.admin.base import RecordAdmin
from rewriter.models.pipeline import Pipeline


@admin.register(Pipeline)
class PipelineAdmin(RecordAdmin):
    fields = list_display = ("stage", "host", "deterministic", "cost_per_run", "registered_at")
    empty_help = "A team that runs a pipeline of its own registers it over the API."

    def host(self, pipeline: Pipeline) -> str:
        """The rest of the address may hold a key."""
        return urlsplit(pipeline.url).hostname or ""
