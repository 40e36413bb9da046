"""Settings of corrections and the chat."""
