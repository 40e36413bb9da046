"""Form fields in unfold's style."""

from typing import Any

from django import forms
from unfold import widgets


def text_field(
    label: str | None = None, rows: int = 1, required: bool = False, **options: Any
) -> forms.CharField:
    widget: Any = widgets.UnfoldAdminTextInputWidget
    if rows > 1:
        widget = widgets.UnfoldAdminTextareaWidget(attrs={"rows": rows, "dir": "auto"})
    options = {"max_length": 5000} | options
    return forms.CharField(label=label, required=required, widget=widget, **options)


def day_field(label: str | None = None, help_text: str = "") -> forms.DateField:
    widget = widgets.UnfoldAdminTextInputWidget(attrs={"type": "date"})
    return forms.DateField(label=label, required=False, widget=widget, help_text=help_text)
