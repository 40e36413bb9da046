"""Finds out what credible sources say of a claim. Start at `inquiries`."""
