"""Answers questions from what is verified, and notices when it is corrected."""
