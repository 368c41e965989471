"""The encoder learns in PyTorch and runs in ONNX Runtime, so the two must be the same function."""

from itertools import pairwise

import numpy as np
import pytest
import tiny_wordnet

from fitting.data import Instance, TrainingSentence, prepare
from graphwsd.encoder.definitions import project
from graphwsd.encoder.encoder import Encoder, WordPieces
from graphwsd.encoder.info import MINILM
from graphwsd.encoder.onnx_graph import base_weights, depth, tuned
from graphwsd.encoder.vectors import unit
from graphwsd.model.building.encoding import build_encoder
from graphwsd.model.weights import Shipped

pytestmark = pytest.mark.pytorch

SENTENCES = ["The crane lifted an unrecognisable beam .", "Geese", "She gave the plan up , and the bank lent money ."]
CLOSE = 0.995  # in cosine. ONNX Runtime's products are in int8


@pytest.fixture(scope="module")
def pieces():
    return WordPieces((MINILM.download() / "tokenizer.json").read_bytes(), MINILM)


@pytest.mark.parametrize("tuning", [None, Shipped.named(MINILM.tuning)], ids=["base", "tuned"])
def test_both_give_a_word_the_same_vector(pieces, tuning):
    from fitting.minibatches import minibatches
    from fitting.network import TorchEncoder

    weights, onnx = base_weights(MINILM.download()), Encoder(build_encoder.make(MINILM, tuning), MINILM)
    weights = tuned(weights, tuning.read()) if tuning else weights
    asked, wanted = [], []
    for words in map(str.split, SENTENCES):
        ids, bounds = pieces.cut(words)
        own = [Instance(list(range(start + 1, end + 1)), [0], [False], [0]) for start, end in pairwise(bounds)]
        asked.append(TrainingSentence([pieces.start, *ids, pieces.end], own))
        wanted.append(unit(onnx.words(words, [[at] for at in range(len(words))])))
    [packed] = minibatches(asked, rows=1)  # all in one row, where no sentence may see another
    found = TorchEncoder(weights, depth(weights), MINILM.heads, pieces).eval()(packed).numpy(force=True)
    assert np.vecdot(found, np.concatenate(wanted)).min() > CLOSE


def test_a_student_learns_and_both_map_its_definitions_alike(tmp_path):
    from fitting.network import Network
    from fitting.tuning import imitate, learn_tags

    data = prepare(tiny_wordnet.write_wordnet(tmp_path / "w"), tiny_wordnet.write_semcor(tmp_path / "s"), MINILM, [])
    data.held_out, base = data.tagged, base_weights(MINILM.download())
    teacher, student = (Network(base, data, layers, MINILM.heads, hidden=8, noise=0.1) for layers in (2, 1))
    learn_tags(teacher, data, epochs=1, rate=1e-3)
    imitate(student, teacher, data, epochs=2, rate=0.5)
    learned = student.learned(base)
    assert np.abs(learned["sense_down_w"]).max() > 1e-3 and np.abs(learned["qkv0_w"]).max() > 1e-3
    mapped = project(student.views.float().numpy(force=True), data.supersenses, learned)
    assert mapped == pytest.approx(student.eval().synsets(slice(None)).numpy(force=True), abs=1e-5)
