"""Settings of the messages to Slack."""

from config.environment import count, number, text

SLACK_WEBHOOK_URL = text("SLACK_WEBHOOK_URL")
SLACK_BOT_TOKEN = text("SLACK_BOT_TOKEN")
SLACK_CHANNEL = text("SLACK_CHANNEL")
EMENDO_SLACK_API_URL = text("EMENDO_SLACK_API_URL", "https://slack.com/api/")
EMENDO_SLACK_TIMEOUT_SECONDS = count("EMENDO_SLACK_TIMEOUT_SECONDS", 10, low=1)
EMENDO_SLACK_LONGEST_WAIT_SECONDS = number("EMENDO_SLACK_LONGEST_WAIT_SECONDS", 120)
