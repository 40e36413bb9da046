"""Applies feedback to new texts: by nearest example, and by a learned score."""
