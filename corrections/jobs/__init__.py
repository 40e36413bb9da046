from corrections.jobs import corrections, index, research

__all__ = ["corrections", "index", "research"]
