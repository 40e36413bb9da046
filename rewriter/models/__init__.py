from rewriter.models.deployment import Control, Deployment, Redo
from rewriter.models.experiment import Experiment, ExperimentRun
from rewriter.models.notice import Notice
from rewriter.models.pipeline import Pipeline
from rewriter.models.proposal import Change, ChangeType, Event, Proposal, Status
from rewriter.models.report import Delivery, Report

__all__ = [
    "Change",
    "ChangeType",
    "Control",
    "Delivery",
    "Deployment",
    "Event",
    "Experiment",
    "ExperimentRun",
    "Notice",
    "Pipeline",
    "Proposal",
    "Redo",
    "Report",
    "Status",
]
