from emendo.admin import access, jobs, records

__all__ = ["access", "jobs", "records"]
