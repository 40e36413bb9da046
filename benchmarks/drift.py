"""The filter on topics that no decision touched: whole clusters of the training set held out."""

from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from benchmarks.corpus import Result, read_rows, trial, vectors_of
from feedback.taste.readiness import ready_encoder

CLUSTERS, FOLDS, DECISIONS, TESTED = 40, 5, 1000, 1000


def main(data: Path) -> None:
    encoder, rows = ready_encoder(), read_rows(data, "en-train")
    vectors, draw = vectors_of(rows, encoder), np.random.default_rng(0)
    topics = KMeans(CLUSTERS, n_init=1, random_state=0).fit_predict(vectors)
    splits = {"unseen topics": topics % FOLDS, "random split": draw.integers(FOLDS, size=len(rows))}
    for name, folds in splits.items():
        results = []
        for fold in range(FOLDS):
            train = draw.permutation(np.flatnonzero(folds != fold))[:DECISIONS]
            test = draw.permutation(np.flatnonzero(folds == fold))[:TESTED]
            taught, tested = [rows[i] for i in train], [rows[i] for i in test]
            results.append(trial(encoder, taught, vectors[train], tested, vectors[test]))
        print(f"{name}: {Result.mean(results)}", flush=True)
