"""How well scores separate accepts from rejects."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quality:
    """Cross-validated: the shares of rejects and of accepts flagged, and the ranking's AUC."""

    caught: float
    lost: float
    auc: float
