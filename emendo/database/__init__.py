"""The private PostgreSQL server, and the Django backend that starts it on first use."""
