"""spaCy's small English pipeline with less repeated work and faster arithmetic.

ONNX Runtime does its matrix products, up to three times as fast as BLIS and with other last bits. OpenBLAS is
as fast, but rounds a row by its position in the batch.
"""

import os
from functools import reduce
from typing import Any

import numpy as np
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc
from thinc.api import NumpyOps

COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
REMEMBERED = 60_000


def fit(nlp: Any) -> bool:
    """Whether this is the pipeline that the shortcuts were written for."""
    return (nlp.lang, nlp.meta["name"], nlp.pipe_names) == ("en", "core_web_sm", COMPONENTS)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _message(*fields: tuple[int, int | bytes]) -> bytes:
    """Numbered fields as a Protocol Buffers message."""
    return b"".join(
        _varint(number << 3) + _varint(value)
        if isinstance(value, int)
        else _varint(number << 3 | 2) + _varint(len(value)) + value
        for number, value in fields
    )


def _product_graph(weights: np.ndarray) -> bytes:
    """The ONNX model of y = x @ weights, by the field numbers of onnx.proto. Importing `onnx` takes 0.7 s."""
    floats = _message((1, _message((1, 1))))  # the type of a float32 tensor of any shape
    x, y = (_message((1, name), (2, floats)) for name in (b"x", b"y"))
    w = _message(*((1, size) for size in weights.shape), (2, 1), (8, b"w"), (9, weights.astype("<f4").tobytes()))
    node = _message((1, b"x"), (1, b"w"), (2, b"y"), (4, b"MatMul"))
    graph = _message((1, node), (2, b"product"), (5, w), (11, x), (12, y))
    return _message((1, 8), (7, graph), (8, _message((2, 17))))  # IR version 8, operator set 17


def _product(weights: np.ndarray) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or the import stores a device id in the user's cache
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(_product_graph(weights), options, providers=["CPUExecutionProvider"])


class InferenceOps(NumpyOps):
    """For a model that only predicts. No row of a result depends on the other rows."""

    def __init__(self) -> None:
        super().__init__()
        self._products: dict[int, tuple[Any, np.ndarray]] = {}  # by the weights' address, which holding them reserves

    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        """`y` is a layer's weights, which never change. `out` is contiguous float32."""
        rows, weights = np.ascontiguousarray(x.T if trans1 else x), y.T if trans2 else y
        if (address := y.ctypes.data) not in self._products:
            self._products[address] = _product(weights), y
        # Results go to NumPy's memory. The runtime's arena keeps its peak, and without it the heap fragments.
        out = np.empty((len(rows), weights.shape[1]), np.float32) if out is None else out
        session, _ = self._products[address]
        binding = session.io_binding()
        binding.bind_cpu_input("x", rows)
        binding.bind_output("y", "cpu", 0, np.float32, out.shape, out.ctypes.data)
        session.run_with_iobinding(binding)
        return out

    def maxout(self, X: Any) -> Any:
        """Without the winners' places, which only training needs."""
        return reduce(np.maximum, np.moveaxis(X, -1, 0)), None


class Shortcuts:
    def __init__(self, nlp: Any) -> None:
        self.vocab = nlp.vocab
        tok2vec, self.tagger, self.parser, ruler, self.lemmatizer = (pipe for _, pipe in nlp.pipeline)
        self.embed, self.encode = tok2vec.model.get_ref("embed"), tok2vec.model.get_ref("encode")
        ops = InferenceOps()
        for pipe in (tok2vec, self.tagger, self.parser):
            for layer in pipe.model.walk():
                layer.ops = ops
        self.word_rules, self.phrase_rules = AttributeRuler(nlp.vocab), AttributeRuler(nlp.vocab)
        for rule in ruler.patterns:
            (self.phrase_rules if len(rule["patterns"][0]) > 1 else self.word_rules).add_patterns([rule])
        known = self.lemmatizer.lookups.get_table("lemma_index")
        for pos, lemmas in list(known.items()):
            known[pos] = set(lemmas)  # spaCy would search a list of 50,000
        self.remembered: dict[tuple[int, ...], tuple[str, str]] = {}

    def parse(self, docs: list[Doc]) -> None:
        """Set tags and dependencies, embedding each distinct word once. No Doc may be empty."""
        features = np.concatenate(self.embed.layers[0].predict(docs))
        rows = np.ascontiguousarray(features).view(f"V{features.itemsize * features.shape[1]}").ravel()
        _, firsts, copies = np.unique(rows, return_index=True, return_inverse=True)
        vectors = [features[firsts]]
        for layer in self.embed.layers[1:]:
            vectors = layer.predict(vectors)
        embedded = np.split(vectors[0][copies], np.cumsum([len(doc) for doc in docs[:-1]], dtype=int))
        for doc, tensor in zip(docs, self.encode.predict(embedded), strict=True):
            doc.tensor = tensor
        for pipe in (self.tagger, self.parser):
            pipe.set_annotations(docs, pipe.predict(docs))

    def lemmas_and_upos(self, docs: list[Doc]) -> list[list[tuple[str, str]]]:
        """Most rules see only a word with its tag and relation, so each such triple is worked out once."""
        keys = [list(map(tuple, doc.to_array(["ORTH", "TAG", "DEP"]).tolist())) for doc in docs]
        if len(self.remembered) > REMEMBERED:
            self.remembered.clear()
        if new := list(set().union(*keys).difference(self.remembered)):
            words, tags, relations = ([self.vocab.strings[key[i]] for key in new] for i in range(3))
            doc = Doc(self.vocab, words, tags=tags, deps=relations, heads=list(range(len(new))))
            doc = self.lemmatizer(self.word_rules(doc))
            self.remembered.update(zip(new, ((t.lemma_.lower(), t.pos_) for t in doc), strict=True))
        found = [[self.remembered[key] for key in row] for row in keys]
        for doc, row in zip(docs, found, strict=True):
            for i in np.flatnonzero(self.phrase_rules(doc).to_array(["LEMMA", "POS"]).any(axis=1)).tolist():
                row[i] = doc[i].lemma_.lower() or row[i][0], doc[i].pos_ or row[i][1]
        return found
