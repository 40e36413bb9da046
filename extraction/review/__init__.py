"""What moderators do with entities, and what follows from it."""
