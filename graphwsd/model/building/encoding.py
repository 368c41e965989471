"""Runs the encoders over definitions and examples, on as many workers as there are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from graphwsd.analysis.block import batches
from graphwsd.analysis.sentence import Sentence
from graphwsd.arrays import Arrays
from graphwsd.downloads.encoder import REVISION, encoder_path
from graphwsd.encoder.encoder import Encoder, unit
from graphwsd.encoder.onnx_graph import WIDTH, base_weights, build_graph, changed
from graphwsd.encoder.vectors import KEPT, quantise, scattered
from graphwsd.model.folder import Piece, Workshop, map_piece
from graphwsd.model.weights import read_weights, weights_digest
from graphwsd.progress import bar
from graphwsd.workers import Workers

Asked = tuple[list[str], list[tuple[int, ...]]]  # a sentence's words, and the tokens of each of its examples


def encoder_piece(shop: Workshop, tuned: bool) -> Piece:
    def build() -> Arrays:
        folder = encoder_path()
        weights = base_weights(folder)
        graph = build_graph(changed(weights, read_weights("encoder")) if tuned else weights, apart=tuned)
        tokenizer = (folder / "tokenizer.json").read_bytes()
        return {"graph": np.frombuffer(graph, np.uint8), "tokenizer": np.frombuffer(tokenizer, np.uint8)}

    return shop.piece("encoder", [REVISION, tuned and [weights_digest("encoder"), "scales by row"]], build)


def gloss_vectors(shop: Workshop, glosses: Sequence[str], workers: Workers) -> Piece:
    """The frozen encoder's vector of each gloss."""
    encoder = shop.folder / encoder_piece(shop, tuned=False).name

    def build() -> Arrays:
        tasks = batches(glosses, lambda gloss: len(gloss) // 6)
        return {
            "vectors": _gather("encoding definitions", workers.map(partial(_glosses, encoder), tasks), len(glosses))
        }

    return shop.piece("glosses", [encoder.name, glosses], build)


def example_vectors(encoder: Path, sentences: Iterable[Sentence], workers: Workers, thin: bool) -> Arrays:
    """A vector for each example. With `thin`, a sentence that holds only well-attested senses gets zeros."""
    asked: list[Asked] = []
    numbers: dict[str, list[int]] = defaultdict(list)
    owners: list[int] = []
    for sentence in sentences:
        for mark in sentence.marks:
            numbers[mark.senses[0]].append(len(owners))
            owners.append(len(asked))
        asked.append((sentence.words, [mark.tokens for mark in sentence.marks]))
    needed = {owners[n] for own in numbers.values() for n in (sorted(own, key=scattered)[:KEPT] if thin else own)}
    rows = np.flatnonzero(np.isin(owners, list(needed)))
    tasks = batches((asked[at] for at in sorted(needed)), lambda item: len(item[0]))
    vectors = np.zeros((len(owners), WIDTH), np.int8)
    vectors[rows] = _gather("encoding examples", workers.map(partial(_examples, encoder), tasks), len(rows))
    return {"vectors": vectors}


def _gather(label: str, parts: Iterable[np.ndarray], total: int) -> np.ndarray:
    found = [np.zeros((0, WIDTH), np.int8)]
    with bar(label, "vectors", total=total) as progress:
        for part in parts:
            found.append(part)
            progress.update(len(part))
    return np.concatenate(found)


@lru_cache(maxsize=1)
def _encoder(path: Path) -> Encoder:
    return Encoder.of_piece(map_piece(path))


def _glosses(path: Path, glosses: list[str]) -> np.ndarray:
    return quantise(unit(np.array([_encoder(path).text(gloss) for gloss in glosses])))


def _examples(path: Path, asked: list[Asked]) -> np.ndarray:
    return quantise(unit(np.concatenate([_encoder(path).words(*item) for item in asked])))
