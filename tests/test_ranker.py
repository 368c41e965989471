import numpy as np
import pytest

from graphwsd.arrays import Strings, find, offsets, ranges, strings
from graphwsd.model.weights import FOLDER
from graphwsd.tagging.evaluation import calibration_error
from graphwsd.tagging.ranker import TrainingSet, _inputs, fit, gradients, logits, softmax, untrained


def made_up(rng, count):
    """Words whose answer is the candidate with the largest product of its first two features."""
    sizes = rng.integers(2, 6, count)
    features = rng.normal(size=(sizes.sum(), 3))
    merit = features[:, 0] * features[:, 1]
    return TrainingSet(features, merit == np.repeat(np.maximum.reduceat(merit, offsets(sizes)[:-1]), sizes), sizes)


def chance_of_right(weights, questions):
    probabilities = softmax(logits(weights, questions.features, questions.sizes), questions.sizes)
    return np.add.reduceat(probabilities * questions.right, offsets(questions.sizes)[:-1])


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(1)
    questions = made_up(rng, 20)
    weights = {
        name: value + rng.normal(0, 0.1, value.shape) for name, value in untrained(questions.features, 5).items()
    }
    slopes = gradients(weights, _inputs(weights, questions.features, questions.sizes), questions.right, questions.sizes)
    for name, slope in slopes.items():
        step = rng.normal(0, 1e-4, slope.shape)
        up, down = (
            -np.log(chance_of_right(weights | {name: weights[name] + s}, questions)).mean() for s in (step, -step)
        )
        assert (up - down) / 2 == pytest.approx((slope * step).sum(), rel=1e-2)


def test_it_learns_what_no_linear_model_can():
    rng = np.random.default_rng(2)
    training, unseen = made_up(rng, 2000), made_up(rng, 300)
    weights = fit(untrained(training.features, 16), training, epochs=25, pull=0, rate=2e-2)
    assert (chance_of_right(weights, unseen) > 0.5).mean() > 0.85


def test_calibration_error():
    assert calibration_error([0.75] * 4, [1, 1, 1, 0]) == 0
    assert calibration_error([1.0, 1.0, 0.25, 0.25], [1, 0, 1, 0]) == pytest.approx((0.5 + 0.25) / 2)


def test_flat_arrays_against_plain_python():
    rng = np.random.default_rng(3)
    for _ in range(50):
        starts = rng.integers(0, 20, rng.integers(0, 8))
        ends = starts + rng.integers(0, 4, len(starts))
        expected = [(at, index) for at in range(len(starts)) for index in range(starts[at], ends[at])]
        assert list(zip(*ranges(starts, ends), strict=True)) == expected
        keys, wanted = np.unique(starts), rng.integers(0, 25, 10)
        hits, places = find(keys, wanted)
        assert list(keys[places]) == list(wanted[hits]) == [one for one in wanted if one in keys]
    texts = ["", "caffè", "a b\nc", "🙂"]
    stored = Strings(strings("t", texts), "t")
    assert stored.all() == [stored[at] for at in range(len(stored))] == texts


def test_the_shipped_weights_stay_small():
    sizes = {path.stem: path.stat().st_size for path in FOLDER.iterdir()}
    assert sizes.pop("multilingual_encoder") < 15e6
    assert 1e6 < sum(sizes.values()) < 10e6
