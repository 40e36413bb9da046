from extraction.admin import entities, sources

__all__ = ["entities", "sources"]
