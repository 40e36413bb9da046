from rewriter.admin import deployments, pipelines, proposals, reports

__all__ = ["deployments", "pipelines", "proposals", "reports"]
