from corrections.transfers import corrections, documents, facts

__all__ = ["corrections", "documents", "facts"]
