"""Where people reach Emendo. Links point there, and its host is an allowed one."""

from config.environment import text

EMENDO_PUBLIC_URL = text("EMENDO_PUBLIC_URL", "http://127.0.0.1:8000")
