"""Measurements on public data. docs/benchmarks.md gives each command, method and result."""
