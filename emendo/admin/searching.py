"""Searches that stay quick in a large table."""

from typing import Any

from django.contrib.postgres.search import SearchQuery, SearchVector
from django.db.models import QuerySet

_FEW = 2000


def by_words(rows: QuerySet[Any], words: SearchVector, query: str) -> QuerySet[Any]:
    """Finds rows by the beginnings of their words. `words` must be spelled as its index is."""
    if not query.split():
        return rows
    terms = " & ".join(f"{_quoted(word)}:*" for word in query.split())
    wanted = SearchQuery(terms, config="simple", search_type="raw")
    return named(rows, rows.alias(words=words).filter(words=wanted))


def named(rows: QuerySet[Any], matches: QuerySet[Any]) -> QuerySet[Any]:
    """To count, and again to fill one sorted page, PostgreSQL walks the table until it has enough.
    That is quick for a common word and slow for a rare one, whose rows are therefore named."""
    ids = list(matches.order_by().values_list("pk", flat=True)[: _FEW + 1])
    return matches if len(ids) > _FEW else rows.filter(pk__in=ids)


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace("'", "''")
    return f"'{escaped}'"
