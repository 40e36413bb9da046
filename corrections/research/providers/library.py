from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings

from corrections.research import documents
from corrections.research.shapes import Angle, Claim, Page


@dataclass
class Library:
    """The documents. A search by meaning finds the same from every angle, so it takes one."""

    sample: bool
    name: str = "documents"
    angles: Sequence[Angle] = (Angle.FACT_CHECK,)

    def query(self, claim: Claim, angle: Angle) -> str:
        return claim.text

    def search(self, query: str) -> list[Page]:
        found = documents.about(query, limit=settings.EMENDO_RESEARCH_PAGES, sample=self.sample)
        return [
            Page(each.url, each.text, each.title, each.publisher, each.published, each.pk)
            for each in found
        ]
