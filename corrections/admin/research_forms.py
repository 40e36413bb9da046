from typing import Any

from django import forms
from unfold import widgets

from corrections.models import Site
from corrections.research import addresses


def _line(**options: Any) -> forms.CharField:
    return forms.CharField(widget=widgets.UnfoldAdminTextInputWidget, **options)


def _day(**options: Any) -> forms.DateField:
    widget = widgets.UnfoldAdminTextInputWidget(attrs={"type": "date"})
    return forms.DateField(required=False, widget=widget, **options)


class DocumentForm(forms.Form):
    url = _line(label="Link", help_text="Where it was published. Research cites this address.")
    text = forms.CharField(
        required=False,
        widget=widgets.UnfoldAdminTextareaWidget,
        help_text="Paste it, or leave this empty and Emendo fetches the page.",
    )
    title = _line(required=False)
    publisher = _line(required=False, help_text="Documents of one publisher count as one source.")
    published = _day(label="Published on")


class ResearchForm(forms.Form):
    claim = forms.CharField(
        max_length=5000,
        widget=widgets.UnfoldAdminTextareaWidget(attrs={"rows": 3}),
        help_text="One statement that can stand alone, with names in place of “he” or “it”.",
    )
    said_on = _day(help_text="A claim is judged as of the day it was said.")
    sample = forms.BooleanField(required=False, widget=forms.HiddenInput)


class SiteForm(forms.ModelForm[Site]):
    class Meta:
        model = Site
        fields = ("domain", "kind", "score", "owner")

    def clean_domain(self) -> str:
        """People paste a whole link, or write `*.gov`."""
        given = self.cleaned_data["domain"].lstrip("*.")
        host = addresses.host_of(given if "://" in given else f"https://{given}")
        if not all(label.replace("-", "").isalnum() for label in host.split(".")):
            raise forms.ValidationError("Give a domain such as reuters.com, or an ending: gov.uk.")
        return host
