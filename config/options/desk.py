"""Settings of the review desk."""
