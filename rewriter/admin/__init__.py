from rewriter.admin import pipelines, proposals
from rewriter.slack import notices

__all__ = ["notices", "pipelines", "proposals"]
