from extraction.models.entity import Decision, Entity, Point, Snippet
from extraction.models.source import Passage, Run, Source

__all__ = ["Decision", "Entity", "Passage", "Point", "Run", "Snippet", "Source"]
