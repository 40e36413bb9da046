"""Prompts start as files, `prompts/STAGE.md` in any app, and live as PromptVersion rows."""

from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from emendo.database.locks import lock_until_commit
from emendo.errors import InvalidInput
from emendo.models import PromptVersion

_LONGEST_STAGE = 64


def shipped_prompts() -> dict[str, Path]:
    folders = (Path(app.path, "prompts") for app in apps.get_app_configs())
    return {path.stem: path for folder in folders for path in folder.glob("*.md")}


@transaction.atomic
def active_prompt(stage: str) -> PromptVersion:
    """A changed file becomes the next version, unless a person's own version is in use."""
    lock_until_commit(f"prompt {stage}")
    versions = PromptVersion.objects.filter(stage=stage)
    active = versions.filter(active=True).first()
    path = shipped_prompts().get(stage)
    if path and not (active and active.author_id):
        text = path.read_text(encoding="utf-8")
        # A known text is not published again, or two releases side by side would take turns.
        if not versions.filter(text=text).exists():
            return publish(stage, text, author=None)
    if active is None:
        raise PromptVersion.DoesNotExist(f"There is no prompt for the stage {stage!r}.")
    return active


@transaction.atomic
def publish(stage: str, text: str, author: User | None) -> PromptVersion:
    """Stores `text` as the stage's next version, and makes it the active one."""
    if len(stage) > _LONGEST_STAGE:
        raise InvalidInput(f"A stage's name has at most {_LONGEST_STAGE} characters.")
    lock_until_commit(f"prompt {stage}")
    versions = PromptVersion.objects.filter(stage=stage)
    latest = versions.aggregate(latest=Max("version"))["latest"] or 0
    versions.filter(active=True).update(active=False)
    return versions.create(stage=stage, version=latest + 1, text=text, author=author, active=True)
