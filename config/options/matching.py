"""Settings of the search for facts, and of the built-in engine's verdicts."""
