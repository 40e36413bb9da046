from django.contrib import admin

from emendo.admin.base import RecordAdmin
from emendo.models import ModelCall


@admin.register(ModelCall)
class ModelCallAdmin(RecordAdmin):
    list_display = (
        *("created_at", "purpose", "group", "model", "outcome"),
        *("input_tokens", "cache_read_tokens", "output_tokens", "cost"),
    )
    list_filter = ("purpose", "model", "outcome")
