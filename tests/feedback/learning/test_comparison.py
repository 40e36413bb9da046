from dataclasses import replace

import numpy as np
import pytest

from feedback.learning import Classifier, fit, is_no_worse
from tests.feedback.learning.samples import embed, join, sample


def replaces(old, seen, added):
    examples = join(seen, added)
    return is_no_worse(fit(examples), old, examples, np.arange(len(examples)) >= len(seen))


def test_a_single_decision_takes_effect():
    seen = sample(60)
    assert replaces(fit(seen), seen, sample(1, seed=1, mistakes=1))


@pytest.mark.parametrize("seed", range(1, 6))
def test_neither_noise_nor_memory_keeps_the_old_classifier(seed):
    seen = sample(100, mistakes=0.25)
    assert replaces(fit(seen), seen, sample(30, seed=seed, mistakes=0.25))


def test_a_change_of_taste_replaces_the_old_classifier():
    seen = sample(60)
    assert replaces(fit(seen), seen, sample(100, seed=1, mistakes=1))


def test_a_clearly_better_old_classifier_stays():
    spoiled = sample(100, mistakes=1)
    assert not replaces(fit(sample(100)), spoiled, sample(30, seed=1))


def test_a_classifier_that_holds_a_withdrawn_decision_goes():
    spoiled = sample(99, mistakes=1)
    assert replaces(fit(sample(100)), spoiled, sample(30, seed=1))


def test_a_classifier_of_another_encoder_goes():
    seen = sample(60)
    old = fit(replace(seen, vectors=embed(seen.texts, dimensions=8)))
    assert replaces(old, seen, sample(30, seed=1))


def test_a_stored_classifier_cannot_be_the_new_one():
    examples = sample(60)
    stored = Classifier.from_json(fit(examples).to_json())
    with pytest.raises(ValueError, match="just been fitted"):
        is_no_worse(stored, stored, examples, examples.golden)
