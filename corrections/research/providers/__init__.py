"""Where research looks. The web is searched only by providers that the operator has named."""

from django.conf import settings

from corrections.research.providers.library import Library
from corrections.research.shapes import Provider


def has_web_provider() -> bool:
    return bool(settings.EMENDO_RESEARCH_PROVIDERS)


def providers_for(sample: bool, group: str) -> list[Provider]:
    return [Library(sample)]
