"""Imports a file in the admin: a preview first, then a confirmation.

The browser keeps the file and sends it both times, so no web process has to remember it.
"""

import hashlib
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from unfold.decorators import action

from emendo import transfers
from emendo.admin.base import RecordAdmin, user_of
from emendo.errors import EmendoError, InvalidInput
from emendo.files import Record
from emendo.files.cells import to_json

_ROWS_SHOWN, _REFUSALS_SHOWN = 5, 200


class ImportMixin(RecordAdmin):
    """Puts an Import button on the list. Its page is `admin:APP_MODEL_import_file`."""

    import_kind: str
    # One or two sentences above the file field.
    import_help = ""
    actions_list: tuple[str, ...] = ("import_file",)

    @action(description="Import", url_path="import", permissions=["act"], icon="upload")
    def import_file(self, request: HttpRequest) -> HttpResponse:
        transfers.discover()
        importer = transfers.IMPORTERS[self.import_kind]
        if request.method != "POST":
            return self.page(
                request,
                "emendo/import.html",
                title=f"Import {self.import_kind}",
                help=self.import_help,
                fields=importer.fields,
            )
        try:
            return self._preview_or_import(request, importer)
        except EmendoError as error:
            return TemplateResponse(request, "emendo/import_preview.html", {"problem": error})

    def _preview_or_import(
        self, request: HttpRequest, importer: transfers.Importer
    ) -> HttpResponse:
        if not (file := request.FILES.get("file")):
            raise InvalidInput("Choose a file first.")
        data = file.read(settings.EMENDO_MAX_IMPORT_BYTES + 1)
        records, digest = importer.read(data), hashlib.sha256(data).hexdigest()
        # Any other file than the one that was previewed gets a preview of its own.
        dry_run = request.POST.get("confirm") != digest
        options = transfers.ImportOptions(dry_run, user_of(request), wait=False)
        result = importer.run(records, options)
        if dry_run:
            context = {"digest": digest, **_preview(importer, records, result)}
            return TemplateResponse(request, "emendo/import_preview.html", context)

        summary = transfers.summary(result, dry_run=False)
        self.message_user(request, summary, messages.WARNING if result.refused else messages.INFO)
        LogEntry.objects.create(
            user=user_of(request),
            content_type=ContentType.objects.get_for_model(self.model),
            object_repr=str(file.name)[:200],
            action_flag=ADDITION,
            change_message=summary,
        )
        listing = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        return HttpResponse(headers={"HX-Redirect": listing})


def _preview(
    importer: transfers.Importer, records: list[Record], result: transfers.Imported
) -> dict[str, Any]:
    taken = [record for index, record in enumerate(records) if index not in result.refused]
    given = dict.fromkeys(name for record in records for name in record.values)
    shown = taken[:_ROWS_SHOWN]
    columns = [name for name in importer.fields if any(row.values.get(name) for row in shown)]
    refusals = [(records[index].place, error) for index, error in result.refused.items()]
    return {
        "result": result,
        "ignored": [name for name in given if name not in importer.fields][:30],
        "columns": columns,
        "rows": [(row.place, [_cell(row.values.get(name)) for name in columns]) for row in shown],
        "refusals": refusals[:_REFUSALS_SHOWN],
        "more_refusals": len(refusals[_REFUSALS_SHOWN:]),
    }


def _cell(value: Any) -> str:
    return value or "" if isinstance(value, str | None) else to_json(value)
