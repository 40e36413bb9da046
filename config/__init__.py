"""Wiring: settings, routes and the frame of the admin."""
