"""Settings of the messages to Slack."""
