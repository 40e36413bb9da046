from rewriter.models.deployment import Control, Deployment, Redo
from rewriter.models.experiment import Experiment, ExperimentRun
from rewriter.models.proposal import Change, ChangeType, Event, Proposal, Status
from rewriter.models.report import Report

__all__ = [
    "Change",
    "ChangeType",
    "Control",
    "Deployment",
    "Event",
    "Experiment",
    "ExperimentRun",
    "Proposal",
    "Redo",
    "Report",
    "Status",
]
