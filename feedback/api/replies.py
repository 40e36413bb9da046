from datetime import datetime

from pydantic import Field

from emendo.api.shapes import Reply
from feedback import models
from feedback.taste.rules import Action


class Refusal(Reply):
    index: int
    message: str


class Receipt(Reply):
    queued: int
    duplicates: int
    errors: list[Refusal]


class Feedback(Reply):
    id: int
    entity_type: str
    entity_text: str
    verdict: models.Verdict
    reason_category: str
    user_notes: str
    source_id: str
    reviewer: str
    external_id: str
    retracted: bool
    origin: models.Feedback.Origin
    standing: models.Feedback.Standing
    entities_changed: int | None
    created_at: datetime
    updated_at: datetime


class QueueStatus(Reply):
    pending: int
    processed: int
    failed: int


class FeedbackStats(Reply):
    total_examples: int = Field(description="Includes the golden examples.")
    golden_count: int
    accept_count: int
    reject_count: int
    is_cold_start: bool = Field(
        description="True until there are other examples than the golden ones."
    )


class Reason(Reply):
    entity_type: str = Field(description="Blank for every type.")
    verdict: models.Verdict
    code: str
    label: str
    teaches: bool


class Match(Reply):
    id: int
    entity_text: str
    verdict: models.Verdict
    similarity: float


class Screening(Reply):
    action: Action
    importance: float
    keep_score: float | None
    reason: str
    matched: Match | None


class Example(Match):
    entity_type: str
    reason_category: str
    user_notes: str


class Examples(Reply):
    rejected: list[Example]
    accepted: list[Example]
