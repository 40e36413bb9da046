"""Decides whether a correction is true, and keeps what became of it."""
