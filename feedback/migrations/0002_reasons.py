from typing import Any

from django.db import migrations

# A blank type stands for every type.
REASONS = {
    ("claim", "accept"): {
        "checkable_fact": "Checkable fact",
        "cause": "Names a cause",
        "mechanism": "Explains a mechanism",
        "corrected_misconception": "Corrects a misconception",
        "mental_model": "Mental model",
    },
    ("claim", "reject"): {
        "trivial": "Trivial",
        "vague": "Vague",
        "procedural": "Procedural",
        "small_talk": "Small talk",
        "opinion": "Mere opinion",
        "fragment": "Fragment",
    },
    ("person", "accept"): {"named_person": "A named person"},
    ("person", "reject"): {
        "title_not_person": "A title, not a person",
        "not_a_person": "Not a person",
        "vague": "Vague",
    },
    ("organization", "accept"): {"named_organization": "A named organization"},
    ("organization", "reject"): {
        "not_an_organization": "Not an organization",
        "common_word": "Common word",
        "vague": "Vague",
    },
    ("jargon", "accept"): {"term_of_art": "Term of art"},
    ("jargon", "reject"): {
        "common_word": "Common word",
        "procedural": "Procedural",
        "fragment": "Fragment or misheard",
    },
    ("concept", "accept"): {"named_idea": "Named idea", "mental_model": "Mental model"},
    ("concept", "reject"): {
        "vague": "Vague",
        "common_word": "Common phrase",
        "procedural": "Procedural",
    },
    ("", "reject"): {"duplicate": "Duplicate", "not_in_transcript": "Not in the transcript"},
}
ABOUT_ONE_TRANSCRIPT = {"duplicate", "not_in_transcript"}


def add_reasons(apps: Any, schema_editor: Any) -> None:
    for (entity_type, verdict), labels in REASONS.items():
        for position, (code, label) in enumerate(labels.items(), start=1 if entity_type else 90):
            apps.get_model("feedback", "Reason").objects.get_or_create(
                entity_type=entity_type,
                verdict=verdict,
                code=code,
                defaults={
                    "label": label,
                    "teaches": code not in ABOUT_ONE_TRANSCRIPT,
                    "position": position,
                },
            )


class Migration(migrations.Migration):
    dependencies = [("feedback", "0001_initial")]

    operations = [migrations.RunPython(add_reasons, migrations.RunPython.noop)]
