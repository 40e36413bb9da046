"""What keeps a caller from taking more than their share."""
