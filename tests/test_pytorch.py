"""The encoder learns in PyTorch and runs in ONNX Runtime, so the two must be the same function."""

from itertools import pairwise

import numpy as np
import onnx
import pytest
import tiny_wordnet

from fitting.data import Instance, TrainingSentence, prepare
from graphwsd.encoder.definitions import project
from graphwsd.encoder.encoder import Encoder, WordPieces
from graphwsd.encoder.info import MINILM, MULTILINGUAL
from graphwsd.encoder.multilingual import MultilingualEncoder
from graphwsd.encoder.onnx_graph import base_weights, build_graph, depth, tuned
from graphwsd.encoder.vectors import unit
from graphwsd.model.building import multilingual
from graphwsd.model.building.encoding import build_encoder
from graphwsd.model.weights import Shipped

pytestmark = pytest.mark.pytorch

SENTENCES = ["The crane lifted an unrecognisable beam .", "Geese", "She gave the plan up , and the bank lent money ."]


@pytest.fixture(scope="module")
def pieces():
    return WordPieces((MINILM.download() / "tokenizer.json").read_bytes(), MINILM)


def likeness(weights, encoder, pieces, head=None):
    """The least cosine between PyTorch's vector of a word and ONNX Runtime's."""
    from fitting.minibatches import minibatches
    from fitting.network import TorchEncoder

    asked, wanted = [], []
    for words in map(str.split, SENTENCES):
        ids, bounds = pieces.cut(words)
        own = [Instance(list(range(start + 1, end + 1)), [0], [False], [0]) for start, end in pairwise(bounds)]
        asked.append(TrainingSentence([pieces.start, *ids, pieces.end], own))
        wanted.append(unit(Encoder.words(encoder, words, [[at] for at in range(len(words))])))
    [packed] = minibatches(asked, rows=1)  # all in one row, where no sentence may see another
    found = TorchEncoder(weights, depth(weights), MINILM.heads, pieces).eval()(packed).numpy(force=True)
    return np.vecdot(found if head is None else unit(found @ head), np.concatenate(wanted)).min()


def with_exact_products(graph):
    """The same graph, but each product takes its input as it is, and not rounded to int8."""
    model, nodes = onnx.load_from_string(graph), []
    for node in model.graph.node:
        if node.op_type != "DynamicQuantizeMatMul":
            nodes.append(node)
            continue
        (x, rounded, scale, _, bias), [y] = node.input, node.output
        nodes.append(onnx.helper.make_node("DequantizeLinear", [rounded, scale], [f"{y} weights"], axis=1))
        nodes.append(onnx.helper.make_node("MatMul", [x, f"{y} weights"], [f"{y} product"]))
        nodes.append(onnx.helper.make_node("Add", [f"{y} product", bias], [y]))
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)
    return np.frombuffer(model.SerializeToString(), np.uint8)


@pytest.mark.parametrize("tuning", [None, Shipped.named(MINILM.tuning)], ids=["base", "tuned"])
def test_the_two_differ_only_by_rounding(pieces, tuning):
    weights, arrays = base_weights(MINILM.download()), build_encoder.make(MINILM, tuning)
    weights = tuned(weights, tuning.read()) if tuning else weights
    assert likeness(weights, Encoder(arrays, MINILM), pieces) > 0.98
    for name, matrix in weights.items():
        if name.endswith("_w") and matrix.ndim == 2:
            scale = np.abs(matrix).max(axis=0) / 63
            weights[name] = np.round(matrix / scale) * scale
    exact = with_exact_products(build_graph(weights, MINILM, apart=False))
    assert likeness(weights, Encoder(arrays | {"graph": exact}, MINILM), pieces) > 0.99999


def test_a_student_learns_and_both_map_its_definitions_alike(tmp_path):
    from fitting.network import Network
    from fitting.shipped_encoder import imitate, learn_tags

    data = prepare(tiny_wordnet.write_wordnet(tmp_path / "w"), tiny_wordnet.write_semcor(tmp_path / "s"), MINILM, [])
    data.held_out, base = data.tagged, base_weights(MINILM.download())
    teacher, student = (Network(base, data, layers, MINILM.heads, hidden=8, noise=0.1) for layers in (2, 1))
    learn_tags(teacher, data, epochs=1, rate=1e-3)
    imitate(student, teacher, data, epochs=2, rate=0.5)
    learned = student.learned(base)
    assert np.abs(learned["sense_down_w"]).max() > 1e-3 and np.abs(learned["qkv0_w"]).max() > 1e-3
    mapped = project(student.views.float().numpy(force=True), data.supersenses, learned)
    assert mapped == pytest.approx(student.eval().synsets(slice(None)).numpy(force=True), abs=1e-5)


def test_the_multilingual_encoder_differs_only_by_rounding():
    tuning = Shipped.named(MULTILINGUAL.tuning)
    changes, encoder = (
        tuning.read(),
        MultilingualEncoder(multilingual.build_encoder.make(MULTILINGUAL, tuning), MULTILINGUAL),
    )
    weights = tuned(base_weights(MULTILINGUAL.download()), changes)
    assert likeness(weights, encoder, encoder.pieces, changes["head"]) > 0.98
