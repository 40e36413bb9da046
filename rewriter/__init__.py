"""Turns a complaint into a tested, approved and reversible change."""
