from django.contrib import admin

from emendo.admin.base import RecordAdmin
from rewriter.models import Proposal


@admin.register(Proposal)
class ProposalAdmin(RecordAdmin):
    list_display = ("id", "subject", "status")
