from extraction.admin import entities, snippets, sources

__all__ = ["entities", "snippets", "sources"]
