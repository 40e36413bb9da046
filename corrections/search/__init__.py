"""Search by meaning and by words together, over any texts. It knows nothing of facts."""
