"""Files as people have them: records in and out, and what the transcript readers share."""

from emendo.files.records import Record, parse_records
from emendo.files.writing import write_records

__all__ = ["Record", "parse_records", "write_records"]
