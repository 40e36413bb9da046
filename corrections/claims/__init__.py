"""Whether a statement makes a known claim: the same thing, put forward as true."""
