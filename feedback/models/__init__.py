from feedback.models.feedback import Feedback, GoldenLoad, Reason, Verdict
from feedback.models.inbox import InboxItem, Remote
from feedback.models.taste import Encoder, FeedbackVector, Shelf, TasteModel

__all__ = [
    "Encoder",
    "Feedback",
    "FeedbackVector",
    "GoldenLoad",
    "InboxItem",
    "Reason",
    "Remote",
    "Shelf",
    "TasteModel",
    "Verdict",
]
