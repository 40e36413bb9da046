from corrections.models import correction, index, research  # noqa: F401
from corrections.models.fact import Category, Fact, FactEvent, Follower, Verdict, Wording

__all__ = ["Category", "Fact", "FactEvent", "Follower", "Verdict", "Wording"]
