"""A change of embedding model, through the product's own jobs, on the Spanish set."""

import time
from pathlib import Path

import numpy as np
from django.conf import settings

from benchmarks.corpus import measure, read_rows, teach
from emendo.encoders.embedding import embed
from emendo.jobs import inline
from feedback import jobs
from feedback.taste.readiness import ready_encoder

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DECISIONS = 1000


def main(data: Path) -> None:
    rows, test, encoder = read_rows(data, "es-train"), read_rows(data, "es-dev"), ready_encoder()
    train = [rows[i] for i in np.random.default_rng(0).permutation(len(rows))[:DECISIONS]]
    teach(encoder, train, embed([row.text for row in train], encoder.name))
    for model in (encoder.name, MULTILINGUAL):
        settings.EMENDO_EMBEDDING_MODEL = model
        print(f"Set to {model}; serving with {ready_encoder().name}.")
        started = time.monotonic()
        jobs.learn_soon()
        inline.run_group(jobs.GROUP)
        seconds, encoder = time.monotonic() - started, ready_encoder()
        result = measure(encoder, test, embed([row.text for row in test], encoder.name))
        print(f"After {seconds:.0f} s of jobs, {encoder.name}: {result}", flush=True)
