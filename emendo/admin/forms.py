from typing import Any

from django import forms

from emendo.errors import InvalidInput


class PostedForm(forms.Form):
    """A form that is not drawn again with its errors, and so must tell them in one line."""

    def checked(self) -> dict[str, Any]:
        if self.is_valid():
            return self.cleaned_data
        faults = (
            f"{self[name].label}: {fault}" if name in self.fields else str(fault)
            for name, errors in self.errors.items()
            for fault in errors
        )
        raise InvalidInput(" ".join(faults))
