"""Settings of research and its providers."""
