"""What a transcript yields."""
