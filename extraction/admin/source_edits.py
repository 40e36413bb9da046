"""The dialogs of a source's page. Each says what it did, and where on the page to go on."""

from collections.abc import Callable

from django.http import HttpRequest

from emendo.admin.base import user_of
from extraction.admin.source_forms import ClaimForm, DetailsForm, SpeakerForm
from extraction.admin.source_page import shown_details
from extraction.models import Source
from extraction.sources import editing, missed_claims

Edit = Callable[[HttpRequest, Source], tuple[str, str]]


def details(request: HttpRequest, source: Source) -> tuple[str, str]:
    given = DetailsForm(request.POST).checked()
    # Only what was touched: the form shows no time of day, and cannot keep a comma in a tag.
    touched = DetailsForm(request.POST, initial=shown_details(source)).changed_data
    changed = editing.change_details(source, {name: given[name] for name in touched})
    if not changed:
        return "Nothing was changed.", ""
    checks = " Its claims are checked again." if "recorded_at" in changed else ""
    return f"Changed: {editing.in_words(changed)}.{checks}", ""


def speaker(request: HttpRequest, source: Source) -> tuple[str, str]:
    given = SpeakerForm(request.POST).checked()
    count = editing.name_speaker(source, **given)
    paragraphs = "1 paragraph" if count == 1 else f"{count} paragraphs"
    return (
        f"Gave {paragraphs} to {given['name'] or 'an unknown speaker'}.",
        f"?at={given['offset']}",
    )


def claim(request: HttpRequest, source: Source) -> tuple[str, str]:
    given = ClaimForm(request.POST).checked()
    added = missed_claims.add_claim(
        source, user_of(request), given["quote"], given["near"] or 0, given["text"]
    )
    return f"Added the claim “{added}”", f"?entity={added.pk}"


EDITS: dict[str, Edit] = {"details": details, "speaker": speaker, "claim": claim}
