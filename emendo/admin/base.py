from typing import Any, cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.template.response import TemplateResponse
from unfold.admin import ModelAdmin


class RecordAdmin(ModelAdmin):
    """Rows that change only through domain functions, which actions call, and are never deleted."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """For actions, which are given `permissions=["act"]`."""
        return bool(super().has_change_permission(request))

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        frame = {**self.admin_site.each_context(request), "opts": self.opts}
        return TemplateResponse(request, template, frame | context)


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)
