"""Reads pages with small encoders and the patterns of English fact-checks."""
