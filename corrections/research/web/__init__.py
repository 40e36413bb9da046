"""Requests to the web: to search services, and for pages that strangers name."""
