"""Anthropic's web search and fetch, within the daily budget."""

from collections.abc import Sequence

from django.conf import settings

from corrections.research.answers import Answers
from corrections.research.providers.angles import query_for
from corrections.research.shapes import Angle, Claim, Page
from corrections.research.web.pages import day_in
from emendo.llm import as_data, client_for
from emendo.llm.endpoint import DEFAULT_CLAUDE
from emendo.llm.web import WebSearch
from emendo.prompts import active_prompt

_STAGE = "research_search"


class ClaudeSearch:
    name = "anthropic"
    angles: Sequence[Angle] = tuple(Angle)

    def __init__(self, group: str) -> None:
        self._group, self._answers = group, Answers(group, list[Page])

    def query(self, claim: Claim, angle: Angle) -> str:
        return query_for(claim, angle)

    def search(self, query: str) -> list[Page]:
        found = self._answers.recall(_STAGE, query)
        if found is None:
            found = self._ask(query)
            self._answers.keep(found, _STAGE, query)
        return found

    def _ask(self, query: str) -> list[Page]:
        client = client_for(
            "anthropic", settings.EMENDO_SEARCH_MODEL or DEFAULT_CLAUDE, self._group
        )
        search = WebSearch(_STAGE, active_prompt(_STAGE).text, f"<query>{as_data(query)}</query>")
        results = client.search_web(search, settings.EMENDO_SEARCH_RETRIES)
        results.sort(key=lambda result: not result.text)
        return [
            Page(result.url, result.text, result.title, published=day_in(result.age))
            for result in results[: settings.EMENDO_SEARCH_RESULTS]
        ]
