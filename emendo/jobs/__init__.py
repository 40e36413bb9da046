"""The one mechanism for background work. docs/architecture.md describes a job's life."""

from emendo.jobs.kinds import JobKind, job

__all__ = ["JobKind", "job"]
