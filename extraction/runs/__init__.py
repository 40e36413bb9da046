"""Takes a stored source through the stages, saving the result of each."""
