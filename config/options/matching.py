"""Settings of the search for facts, and of the built-in engine's verdicts."""

from config.environment import count

EMENDO_INDEX_BATCH = count("EMENDO_INDEX_BATCH", 256, low=1)
