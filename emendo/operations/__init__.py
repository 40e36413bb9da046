"""For whoever runs Emendo: its check-up, backups, logs and metrics."""
