"""Takes in feedback from other systems, pushed or pulled."""
