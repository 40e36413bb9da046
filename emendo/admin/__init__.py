from emendo.admin import access, jobs, prompts, records

__all__ = ["access", "jobs", "prompts", "records"]
