"""Fits the shipped rankers on the SemCor documents that the encoder never saw."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from fitting.data import is_held_out
from graphwsd.arrays import Arrays, offsets
from graphwsd.formats.reports import print_rows
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import DEFAULT_SOURCES, WORDNET, all_sources
from graphwsd.graph.texts import stored_sentences
from graphwsd.home import model_folder
from graphwsd.model.building.folds import Blocks, gold_batches, joined, questions, without
from graphwsd.model.building.plan import Compiler
from graphwsd.model.folder import Workshop
from graphwsd.model.weights import FOLDER, save_weights
from graphwsd.tagging.ranker import Questions, fit, logits, softmax, untrained
from graphwsd.workers import Workers

WIDTH = 24
EPOCHS = 8
PULL = 2e-3
FOLDS = 4
# SemCor's counts fit its own held-out documents better than any other text, so a ranker trusts them too much.
DISCOUNT = {"combined": 0.25, "maxent": 0.0}


def held_out_blocks(compiler: Compiler) -> Blocks:
    semcor = DEFAULT_SOURCES[1]
    sentences = (stored for stored in stored_sentences(compiler.graph, semcor) if is_held_out(stored.document))
    by_block = groupby(sentences, lambda stored: stored.block)
    return {(semcor, block): [stored.sentence() for stored in own] for block, own in by_block}


def fit_rankers(graph: Graph, ablate: bool) -> None:
    """Whatever else the graph holds is left out."""
    with graph.writing():
        sources = {name: source for name, source in all_sources(graph).items() if name in DEFAULT_SOURCES}
        compiler = Compiler(graph, Workshop(model_folder()), sources, WORDNET, Workers(None))
        held_out = held_out_blocks(compiler)
        toolkit = without(compiler, held_out)
    parts = questions(toolkit, "combined", held_out.values())
    batch, _ = next(gold_batches(toolkit.lexicon, held_out.values()))
    cue_of = np.array([cue.name for cue in toolkit.cues("combined") for _ in cue.features(batch).T])
    columns = {method: np.isin(cue_of, [cue.name for cue in toolkit.cues(method)]) for method in ("combined", "maxent")}
    for method, own in columns.items():
        weights = _fitted(_only(parts, own))
        weights["direct"][0] -= DISCOUNT[method] * weights["deviation"][0]  # the first feature is log(1 + count)
        save_weights(FOLDER / f"{method}.npz", weights, {})
    if ablate:
        rows = [
            {"method": method, "without": cue or "nothing", **_cross_validated(parts, own & (cue_of != cue))}
            for method, own in columns.items()
            for cue in ["", *dict.fromkeys(cue_of[own].tolist())]
        ]
        print_rows(rows, "table")


def _only(parts: Sequence[Questions], columns: np.ndarray) -> Questions:
    return joined([part._replace(features=part.features[:, columns]) for part in parts])


def _fitted(asked: Questions) -> Arrays:
    return fit(untrained(asked.features, WIDTH), asked, EPOCHS, PULL)


def _cross_validated(parts: Sequence[Questions], columns: np.ndarray) -> dict[str, float]:
    hits, losses = [], []
    for fold in range(FOLDS):
        weights = _fitted(_only([part for at, part in enumerate(parts) if at % FOLDS != fold], columns))
        features, right, sizes = _only(parts[fold::FOLDS], columns)
        found, starts = softmax(logits(weights, features, sizes), sizes), offsets(sizes)[:-1]
        hits.append(np.maximum.reduceat(found * right, starts) > np.maximum.reduceat(found * ~right, starts))
        losses.append(-np.log(np.add.reduceat(found * right, starts)))
    return {"accuracy": round(100 * np.concatenate(hits).mean(), 1), "loss": round(np.concatenate(losses).mean(), 3)}
