"""Fits a classifier and chooses its threshold by cross-validation."""

import numpy as np

from feedback.learning.classifier import Classifier
from feedback.learning.examples import Examples
from feedback.learning.quality import Quality

FOLDS = 5


def fit(examples: Examples, *, max_loss: float = 0.05) -> Classifier | None:
    """Learn a taste that flags at most `max_loss` of accepts; None if a verdict is too scarce."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import cross_val_predict

    vectors, accepted = examples.vectors, examples.accepted
    if min(accepted.sum(), (~accepted).sum()) < FOLDS:
        return None
    model = LogisticRegression(C=4, class_weight="balanced", max_iter=500)
    scores = cross_val_predict(model, vectors, accepted, cv=FOLDS, method="predict_proba")[:, 1]
    threshold = float(np.quantile(scores[accepted], max_loss, method="lower"))
    quality = Quality(
        caught=float(np.mean(scores[~accepted] < threshold)),
        lost=float(np.mean(scores[accepted] < threshold)),
        auc=float(roc_auc_score(accepted, scores)),
    )
    model.fit(vectors, accepted)
    return Classifier(model.coef_[0].astype(float), float(model.intercept_[0]), threshold, quality)
