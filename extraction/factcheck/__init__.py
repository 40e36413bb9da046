"""Gives snippets their verdicts. `stages` saves nothing; `checking` stores what it finds."""
