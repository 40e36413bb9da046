"""Settings of the prompt rewriter."""
