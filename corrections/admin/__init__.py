from corrections.admin import corrections, facts, research

__all__ = ["corrections", "facts", "research"]
