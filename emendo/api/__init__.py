"""What every route of the REST API shares, and the routes of this app."""
