"""The admin's sidebar. Each link shows only to those who may view its page."""

from typing import Any

from django.urls import reverse_lazy
from django.utils.text import format_lazy


def _link(title: str, icon: str, model: str, query: str = "") -> dict[str, Any]:
    app, name = model.split(".")
    return {
        "title": title,
        "icon": icon,
        "link": format_lazy("{}{}", reverse_lazy(f"admin:{app}_{name}_changelist"), query),
        "permission": lambda request: request.user.has_perm(f"{app}.view_{name}"),
    }


SIDEBAR = {
    "navigation": [
        {
            "items": [
                {"title": "Home", "icon": "home", "link": reverse_lazy("admin:index")},
                _link("Sources", "description", "extraction.source"),
                _link("Review queue", "rule", "extraction.entity", "?review=open"),
            ]
        },
        {
            "title": "Taste",
            "items": [
                _link("Feedback", "thumbs_up_down", "feedback.feedback"),
                _link("Reasons", "list", "feedback.reason"),
                _link("Learned models", "model_training", "feedback.tastemodel"),
                _link("Inbox", "inbox", "feedback.inboxitem"),
                _link("Remotes", "cloud_download", "feedback.remote"),
            ],
        },
        {
            "title": "System",
            "items": [
                _link("Jobs", "pending_actions", "emendo.job"),
                _link("Model calls", "payments", "emendo.modelcall"),
                _link("Prompts", "article", "emendo.promptversion"),
                _link("API tokens", "key", "emendo.apitoken"),
                _link("Users", "person", "auth.user"),
                _link("Groups", "group", "auth.group"),
            ],
        },
    ]
}
