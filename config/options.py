"""Every switch and number that an operator can set. docs/settings.md explains each."""

from pathlib import Path

from config.environment import choice, count, number, share, switch, text, words
from emendo.home import default_cache, default_home

# Places
EMENDO_HOME = Path(text("EMENDO_HOME") or default_home()).expanduser().absolute()
EMENDO_CACHE = Path(text("EMENDO_CACHE") or default_cache()).expanduser().absolute()
EMENDO_DATABASE_ACCOUNT = text("EMENDO_DATABASE_ACCOUNT", "nobody")

# Processes and jobs
EMENDO_WEB_THREADS = count("EMENDO_WEB_THREADS", 8, low=1)
EMENDO_QUICK_WORKERS = count("EMENDO_QUICK_WORKERS", 1, low=1)
EMENDO_SLOW_WORKERS = count("EMENDO_SLOW_WORKERS", 1, low=1)
EMENDO_STOP_GRACE_SECONDS = number("EMENDO_STOP_GRACE_SECONDS", 8)
EMENDO_SWEEP_SECONDS = number("EMENDO_SWEEP_SECONDS", 2, low=0.1)
EMENDO_JOB_LEASE_SECONDS = number("EMENDO_JOB_LEASE_SECONDS", 60, low=1)
EMENDO_JOB_TIMEOUT_SECONDS = count("EMENDO_JOB_TIMEOUT_SECONDS", 3600, low=1)
EMENDO_JOB_ATTEMPTS = count("EMENDO_JOB_ATTEMPTS", 6, low=1)
EMENDO_JOB_BACKOFF_SECONDS = number("EMENDO_JOB_BACKOFF_SECONDS", 2)
EMENDO_JOB_BACKOFF_FACTOR = number("EMENDO_JOB_BACKOFF_FACTOR", 4, low=1)
EMENDO_JOB_KEEP_DAYS = number("EMENDO_JOB_KEEP_DAYS", 7)
EMENDO_INLINE_PATIENCE_SECONDS = number("EMENDO_INLINE_PATIENCE_SECONDS", 10)

# Engines
EMENDO_ENGINE = choice("EMENDO_ENGINE", "builtin", "anthropic", "openai")
EMENDO_MODEL = text("EMENDO_MODEL")
ANTHROPIC_API_KEY = text("ANTHROPIC_API_KEY")
ANTHROPIC_BASE_URL = text("ANTHROPIC_BASE_URL", "https://api.anthropic.com")
OPENAI_API_KEY = text("OPENAI_API_KEY")
OPENAI_BASE_URL = text("OPENAI_BASE_URL")
EMENDO_DAILY_BUDGET_USD = number("EMENDO_DAILY_BUDGET_USD", 10)
EMENDO_EMBEDDING_MODEL = text("EMENDO_EMBEDDING_MODEL", "sentence-transformers/all-MiniLM-L6-v2")
EMENDO_NER_MODEL = text("EMENDO_NER_MODEL", "dslim/bert-base-NER")
EMENDO_NLI_MODEL = text("EMENDO_NLI_MODEL", "cross-encoder/nli-deberta-v3-small")
EMENDO_ENCODER_BATCH = count("EMENDO_ENCODER_BATCH", 16, low=1)
EMENDO_ENTAILMENT_THRESHOLD = share("EMENDO_ENTAILMENT_THRESHOLD", 0.9)

# Reading
EMENDO_MAX_SOURCE_BYTES = count("EMENDO_MAX_SOURCE_BYTES", 20_000_000, low=1)
