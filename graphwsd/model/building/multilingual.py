"""The steps that take the place of their namesakes for a lexicon that the multilingual encoder reads.

A synset that is linked to WordNet 3.0 takes the English model's vectors. Any other gets them from its definition.
"""

from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from graphwsd.analysis.block import batches
from graphwsd.arrays import Arrays, Strings
from graphwsd.encoder.info import EncoderInfo
from graphwsd.encoder.multilingual import AROUND, table_arrays
from graphwsd.encoder.onnx_graph import base_weights, build_graph, tuned
from graphwsd.encoder.unigram import unigram_arrays
from graphwsd.encoder.vectors import SCALE, quantise, unit
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.building.encoding import gather, shared_encoder
from graphwsd.model.english_model import EnglishModel, open_english
from graphwsd.model.folder import ModelFile
from graphwsd.model.steps import step
from graphwsd.model.weights import Shipped
from graphwsd.workers import Workers

READ = 0.7  # what a similarity with a vector that is read from a definition counts for, against 1 for an English one
_LEMMAS = 256  # in a task


@step("encoder", revision=AROUND)
def build_encoder(encoder_info: EncoderInfo, tuning: Shipped) -> Arrays:
    folder, changes = encoder_info.download(), tuning.read()
    weights = tuned(base_weights(folder), changes) | {"head": changes["head"]}
    arrays = {**table_arrays(weights.pop("pieces")), **unigram_arrays((folder / "tokenizer.json").read_bytes())}
    return arrays | {"graph": np.frombuffer(build_graph(weights, encoder_info, apart=True), np.uint8)}


@step("unlinked", saved=False)
def find_unlinked(lexicon: Lexicon, english_model: EnglishModel) -> np.ndarray:
    """The synsets that have senses and no English vector."""
    return np.setdiff1d(lexicon.synset, english_model.linked)


@step("glosses", saved=False)
def list_glosses(lexicon: Lexicon, unlinked: np.ndarray) -> list[list[str]]:
    """Those of each inventory apart, so that adding senses encodes only theirs."""
    sources, glosses = Strings(lexicon.arrays, "sources"), Strings(lexicon.arrays, "glosses")
    return [[glosses[synset] for synset in own] for _, own in groupby(unlinked.tolist(), sources.__getitem__)]


@step("gloss_vectors", each="glosses")
def encode_glosses(glosses: list[str], encoder: ModelFile, encoder_info: EncoderInfo, workers: Workers) -> Arrays:
    parts = workers.map(partial(_glosses, encoder.path, encoder_info), batches(glosses, lambda gloss: len(gloss) // 2))
    return {"vectors": gather("encoding definitions", parts, len(glosses), encoder_info)}


def _glosses(path: Path, info: EncoderInfo, glosses: list[str]) -> np.ndarray:
    return quantise(unit(np.array([shared_encoder(path, info).definition(gloss) for gloss in glosses])))


@step("alone")
def encode_lemmas(lexicon: Lexicon, encoder: ModelFile, encoder_info: EncoderInfo, workers: Workers) -> Arrays:
    """The vector that each ambiguous lemma has with no sentence."""
    lemmas = np.unique(lexicon.lemma_of[lexicon.ambiguous])
    forms = [lexicon.lemmas[lemma][:-2].replace("_", " ") for lemma in lemmas.tolist()]
    tasks = (forms[start : start + _LEMMAS] for start in range(0, len(forms), _LEMMAS))
    parts = workers.map(partial(_lemmas, encoder.path, encoder_info), tasks)
    rows = np.zeros(len(lexicon.lemmas), np.int32)  # row 0 holds zeros
    rows[lemmas] = np.arange(1, len(lemmas) + 1)
    vectors = gather("encoding lemmas", parts, len(forms), encoder_info)
    return {"alone": np.pad(vectors, ((1, 0), (0, 0))), "alone.rows": rows}


def _lemmas(path: Path, info: EncoderInfo, forms: list[str]) -> np.ndarray:
    return quantise(unit(shared_encoder(path, info).alone(forms)))


@step("definitions", revision=READ)
def compile_definitions(
    lexicon: Lexicon,
    english_model: EnglishModel,
    unlinked: np.ndarray,
    gloss_vectors: list[Arrays],
    alone: Arrays,
    encoder_info: EncoderInfo,
) -> Arrays:
    """For each synset: the vector that a word in that sense should have, and what a similarity with it counts for."""
    mapped, (files, linked, synsets) = np.zeros((len(lexicon.names), encoder_info.width), np.int8), english_model
    # Beside English vectors, a lower trust would keep the lexicon's own synsets from ever winning.
    trust = np.full(len(mapped), 1 if len(linked) else READ, np.float32)
    if len(linked):
        mapped[linked] = files["definitions"]["mapped"][synsets]
    if len(unlinked):
        mapped[unlinked] = np.concatenate([file["vectors"] for file in gloss_vectors])
        _level_blanks(lexicon, unlinked, mapped, trust)
    return {"mapped": mapped, "trust": trust, **alone}


def _level_blanks(lexicon: Lexicon, unlinked: np.ndarray, mapped: np.ndarray, trust: np.ndarray) -> None:
    """A synset with one word and no definition would fit every use of it. It gets its rivals' mean score instead."""
    blank = np.zeros(len(mapped), bool)
    blank[unlinked] = (np.bincount(lexicon.synset)[unlinked] == 1) & (
        np.diff(lexicon.arrays["definitions.at"])[unlinked] == 1
    )
    for sense in np.flatnonzero(blank[lexicon.synset] & lexicon.ambiguous).tolist():
        rivals = lexicon.synset[lexicon.senses_of(lexicon.lemma_of[sense])]
        if len(rivals := rivals[~blank[rivals]]):
            mean = (mapped[rivals] * trust[rivals, None]).mean(axis=0, keepdims=True) / SCALE
            mapped[lexicon.synset[sense]], trust[lexicon.synset[sense]] = quantise(unit(mean))[0], np.linalg.norm(mean)


STEPS = [build_encoder, open_english, find_unlinked, list_glosses, encode_glosses, encode_lemmas, compile_definitions]
