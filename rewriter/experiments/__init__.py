"""Gives a trial its cases, its stored runs and its budget. `trials` rules on them."""
