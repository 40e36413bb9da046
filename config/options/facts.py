"""Settings of the knowledge base."""
