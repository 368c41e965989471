"""The steps that run the encoder over definitions and examples, on as many workers as there are."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import numpy as np

from graphwsd.analysis.block import batches
from graphwsd.analysis.sentence import as_read
from graphwsd.arrays import Arrays, Strings
from graphwsd.encoder.info import EncoderInfo
from graphwsd.encoder.multilingual import open_encoder
from graphwsd.encoder.onnx_graph import base_weights, build_graph, tuned
from graphwsd.encoder.vectors import KEPT, quantise, scattered, unit
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import Source
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.building.reading import tagged_sentences
from graphwsd.model.examples import Examples
from graphwsd.model.folder import ModelFile
from graphwsd.model.steps import Build, step
from graphwsd.model.weights import Shipped
from graphwsd.progress import bar
from graphwsd.workers import Workers

Asked = tuple[list[str], list[tuple[int, ...]]]  # a sentence's words, and the tokens of each of its examples


@step("encoder")
def build_encoder(encoder_info: EncoderInfo, tuning: Shipped | None) -> Arrays:
    folder = encoder_info.download()
    weights = tuned(base_weights(folder), tuning.read()) if tuning else base_weights(folder)
    graph, tokenizer = build_graph(weights, encoder_info, apart=bool(tuning)), (folder / "tokenizer.json").read_bytes()
    return {"graph": np.frombuffer(graph, np.uint8), "tokenizer": np.frombuffer(tokenizer, np.uint8)}


build_base_encoder = replace(
    build_encoder, name="base_encoder", make=partial(build_encoder.make, tuning=None), inputs=("encoder_info",)
)


@step("glosses", saved=False)
def list_glosses(lexicon: Lexicon) -> list[list[str]]:
    """Those of each inventory apart, so that adding senses encodes only theirs."""
    owned = zip(Strings(lexicon.arrays, "sources").all(), Strings(lexicon.arrays, "glosses").all(), strict=True)
    return [[gloss for _, gloss in own] for _, own in groupby(owned, lambda item: item[0])]


@step("gloss_vectors", each="glosses")
def encode_glosses(glosses: list[str], base_encoder: ModelFile, encoder_info: EncoderInfo, workers: Workers) -> Arrays:
    tasks = batches(glosses, lambda gloss: len(gloss) // 6)
    parts = workers.map(partial(_glosses, base_encoder.path, encoder_info), tasks)
    return {"vectors": gather("encoding definitions", parts, len(glosses), encoder_info)}


@step("gloss_vectors", each="glosses")
def encode_new_glosses(
    glosses: list[str], base_encoder: ModelFile, encoder_info: EncoderInfo, workers: Workers, english_build: Build
) -> Arrays:
    """The same vectors, for another English wordnet. Those of the glosses that WordNet 3.0 has too are copied."""
    vectors = chain.from_iterable(file["vectors"] for file in english_build["gloss_vectors"])
    known = dict(zip(chain(*english_build["glosses"]), vectors, strict=True))
    new = [gloss for gloss in glosses if gloss not in known]
    known.update(zip(new, encode_glosses.make(new, base_encoder, encoder_info, workers)["vectors"], strict=True))
    return {"vectors": np.array([known[gloss] for gloss in glosses])}


@step("encoded", revision=2, each="example_sources")
def encode_examples(
    source: Source, encoder: ModelFile, encoder_info: EncoderInfo, graph: Graph, workers: Workers
) -> Arrays:
    """A vector for each example. Unless it is the user's, a sentence with only well-attested senses gets zeros."""
    asked: list[Asked] = []
    numbers: dict[str, list[int]] = defaultdict(list)
    owners: list[int] = []
    for _, sentence in tagged_sentences(graph, source):
        for mark in sentence.marks:
            numbers[mark.senses[0]].append(len(owners))
            owners.append(len(asked))
        asked.append((as_read(sentence), [mark.tokens for mark in sentence.marks]))
    needed = {
        owners[n] for own in numbers.values() for n in (own if source.by_user else sorted(own, key=scattered)[:KEPT])
    }
    rows = np.flatnonzero(np.isin(owners, list(needed)))
    tasks = batches((asked[at] for at in sorted(needed)), lambda item: len(item[0]))
    parts = workers.map(partial(example_vectors, encoder.path, encoder_info), tasks)
    vectors = np.zeros((len(owners), encoder_info.width), np.int8)
    vectors[rows] = gather("encoding examples", parts, len(rows), encoder_info)
    return {"vectors": vectors}


@step("vectors", saved=False)
def join_vectors(examples: Examples, encoded: list[Arrays], encoder_info: EncoderInfo) -> np.ndarray:
    parts = [np.zeros((0, encoder_info.width), np.int8), *(file["vectors"] for file in encoded)]
    return np.concatenate(parts)[examples.numbers]


def gather(label: str, parts: Iterable[np.ndarray], total: int, info: EncoderInfo) -> np.ndarray:
    found = [np.zeros((0, info.width), np.int8)]
    with bar(label, "vectors", total=total) as progress:
        for part in parts:
            found.append(part)
            progress.update(len(part))
    return np.concatenate(found)


@lru_cache(maxsize=1)
def shared_encoder(path: Path, info: EncoderInfo) -> Any:
    return open_encoder(ModelFile(path), info)


def _glosses(path: Path, info: EncoderInfo, glosses: list[str]) -> np.ndarray:
    return quantise(unit(np.array([shared_encoder(path, info).text(gloss) for gloss in glosses])))


def example_vectors(path: Path, info: EncoderInfo, asked: list[Asked]) -> np.ndarray:
    return quantise(unit(np.concatenate([shared_encoder(path, info).words(*item) for item in asked])))
