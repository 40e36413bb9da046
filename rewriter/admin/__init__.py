from rewriter.admin import pipelines
from rewriter.slack import notices

__all__ = ["notices", "pipelines"]
