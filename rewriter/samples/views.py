from django.contrib import messages
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from emendo.admin.base import user_of
from emendo.errors import EmendoError
from rewriter.samples import removal


@require_POST
@permission_required("rewriter.change_proposal", raise_exception=True)
def remove_sample(request: HttpRequest) -> HttpResponse:
    try:
        removal.remove()
    except EmendoError as error:
        messages.error(request, str(error))
    else:
        done = "The sample is removed."
        LogEntry.objects.create(
            user=user_of(request),
            object_repr="The sample",
            action_flag=DELETION,
            change_message=done,
        )
        messages.success(request, done)
    return redirect("admin:index")
