"""The processes that `emendo.supervisor` runs. docs/faults.md says how each is kept alive."""
