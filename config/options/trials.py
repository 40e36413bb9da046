"""Settings of the rewriter's experiments."""
