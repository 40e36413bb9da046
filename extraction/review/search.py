"""Finds entities by the beginnings of their words, through an index."""

from django.contrib.postgres.search import SearchQuery
from django.db.models import QuerySet

from extraction.models.entity import WORDS, Entity

_FEW = 2000


def search(entities: QuerySet[Entity], query: str) -> QuerySet[Entity]:
    if not query.split():
        return entities
    terms = " & ".join(f"{_quoted(word)}:*" for word in query.split())
    wanted = SearchQuery(terms, config="simple", search_type="raw")
    matches = entities.alias(words=WORDS).filter(words=wanted)
    # Asked for one sorted page, PostgreSQL walks the table until it has enough. That is quick
    # for a common word, and takes seconds for a rare one, whose rows are therefore named.
    ids = list(matches.order_by().values_list("pk", flat=True)[: _FEW + 1])
    return matches if len(ids) > _FEW else entities.filter(pk__in=ids)


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace("'", "''")
    return f"'{escaped}'"
