from typing import Any

from django import forms
from unfold import widgets

from emendo.errors import InvalidInput
from emendo.metadata import Metadata
from emendo.validation import parse
from extraction.models import Entity
from extraction.uploads import read_upload
from feedback.models import Verdict
from feedback.reasons import reasons_for


def _line(**options: Any) -> forms.CharField:
    return forms.CharField(required=False, widget=widgets.UnfoldAdminTextInputWidget, **options)


class SourceForm(forms.Form):
    file = forms.FileField(
        required=False,
        widget=widgets.UnfoldAdminFileFieldWidget,
        help_text="A transcript or subtitle file.",
    )
    text = forms.CharField(
        required=False, label="Or paste the text", widget=widgets.UnfoldAdminTextareaWidget
    )
    title = _line()
    tags = _line(help_text="Separated by commas. They help to pick examples of what you keep.")
    url = _line(label="Link to the recording")
    recorded_at = forms.DateField(
        required=False,
        label="Recorded on",
        widget=widgets.UnfoldAdminTextInputWidget(attrs={"type": "date"}),
    )

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if self.errors:
            return fields
        try:
            transcript = read_upload(fields["file"], fields["text"])
            return fields | {"transcript": transcript, "metadata": parse(Metadata, fields)}
        except InvalidInput as error:
            raise forms.ValidationError("%(cause)s", params={"cause": error}) from error


class DecisionForm(forms.Form):
    verdict = forms.ChoiceField(choices=[*Verdict.choices, ("undo", "Undo")])
    reason = forms.CharField(required=False)
    notes = forms.CharField(required=False, max_length=5000)

    def __init__(self, data: Any, entity: Entity) -> None:
        super().__init__(data)
        self._reasons = reasons_for(entity.entity_type)

    def clean(self) -> dict[str, Any]:
        verdict, code = self.cleaned_data.get("verdict"), self.cleaned_data.get("reason")
        if code and not self._reasons.filter(verdict=verdict, code=code).exists():
            raise forms.ValidationError(f"That is not a reason to {verdict}.")
        return self.cleaned_data
