"""What people do with a source: send it, read it, correct it and export it."""
