import json
import subprocess
import sys

import numpy as np
import pytest

from feedback.learning import Classifier, fit
from feedback.learning.form import describe
from tests.feedback.learning.samples import embed, sample, scores


@pytest.fixture(scope="module")
def classifier():
    return fit(sample(80, mistakes=0.1))


def test_json_keeps_the_scores_whatever_the_order_of_its_keys(classifier):
    stored = json.dumps(classifier.to_json(), sort_keys=True, allow_nan=False)
    restored, fresh = Classifier.from_json(json.loads(stored)), sample(30, seed=1)
    assert scores(restored, fresh) == pytest.approx(scores(classifier, fresh), abs=1e-3)
    assert (restored.threshold, restored.quality) == (classifier.threshold, classifier.quality)


@pytest.mark.parametrize("text", ["", " ", "?", "物価が上がった", "🎉 ²", "word " * 10_000])
def test_any_text_gets_a_score(classifier, text):
    assert 0 <= classifier.score([text], embed([text]))[0] <= 1


def test_a_score_does_not_depend_on_the_batch(classifier):
    fresh = sample(10, seed=1)
    alone = scores(classifier, fresh.take(np.array([3])))
    assert alone == pytest.approx(scores(classifier, fresh)[3:4], abs=1e-5)


def test_no_texts_get_no_scores(classifier):
    assert classifier.score([], np.empty(0, dtype=np.float32)).shape == (0,)


def test_vectors_of_another_encoder_are_refused(classifier):
    with pytest.raises(ValueError, match="32 dimensions"):
        classifier.score(["Rents rose."], embed(["Rents rose."], dimensions=8))


def test_the_outline_hides_names_numbers_and_rare_words():
    outline = describe("Then Ohio lost 5,000 foundries.").grams["outline"]
    assert outline[:6] == ["then", "X", "lost", "0", "-es", "."]


def test_importing_loads_no_heavy_library():
    code = "import sys, feedback.learning; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"django", "scipy", "sklearn", "torch", "wordfreq"} & set(loaded)
