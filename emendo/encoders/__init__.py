"""The small models that run on the CPU. Each loads on first use, so after any fork."""
