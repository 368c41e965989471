"""Fits the shipped rankers on the SemCor documents that the encoder never saw."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from fitting.data import is_held_out
from graphwsd.arrays import Arrays, offsets
from graphwsd.formats.reports import print_rows
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import DEFAULT_SOURCES, SEMCOR, WORDNET, all_sources
from graphwsd.graph.texts import stored_sentences
from graphwsd.home import model_folder
from graphwsd.model.building.plan import model_info, plan
from graphwsd.model.building.refitting import RANKERS, column_names, held_out_features
from graphwsd.model.folder import ModelFolder
from graphwsd.model.weights import FOLDER, save_weights
from graphwsd.tagging.ranker import TrainingSet, fit, logits, softmax, untrained
from graphwsd.workers import Workers

WIDTH = 24
EPOCHS = 8
PULL = 2e-3
FOLDS = 4
# SemCor's counts fit its own held-out documents better than any other text, so a ranker trusts them too much.
DISCOUNT = {"combined": 0.25, "maxent": 0.0}


def fit_rankers(graph: Graph, ablate: bool) -> None:
    """Whatever else the graph holds is left out."""
    with graph.writing():
        sources = {name: source for name, source in all_sources(graph).items() if name in DEFAULT_SOURCES}
        build = plan(graph, ModelFolder(model_folder()), sources, WORDNET, Workers(None))
        model_info(build, sources)  # the files that no held-out example changes are then at hand
        sentences = (stored for stored in stored_sentences(graph, SEMCOR) if is_held_out(stored.document))
        blocks = groupby(sentences, lambda stored: stored.block)
        parts = held_out_features(
            build, "combined", {(SEMCOR, n): [one.sentence() for one in own] for n, own in blocks}
        )
    names = np.array(column_names("combined"))
    cue_of = np.array([name.partition(".")[0] for name in names])
    columns = {method: np.isin(names, column_names(method)) for method in RANKERS}
    for method, own in columns.items():
        weights = _fitted(_only(parts, own))
        count = column_names(method).index("counts.count")
        weights["direct"][count] -= DISCOUNT[method] * weights["deviation"][count]
        save_weights(FOLDER / f"{method}.npz", {**weights, "columns": names[own]}, {})
    if ablate:
        rows = [
            {"method": method, "without": cue or "nothing", **_cross_validated(parts, own & (cue_of != cue))}
            for method, own in columns.items()
            for cue in ["", *dict.fromkeys(cue_of[own].tolist())]
        ]
        print_rows(rows, "table")


def _only(parts: Sequence[TrainingSet], columns: np.ndarray) -> TrainingSet:
    return TrainingSet.joined([part._replace(features=part.features[:, columns]) for part in parts])


def _fitted(asked: TrainingSet) -> Arrays:
    return fit(untrained(asked.features, WIDTH), asked, EPOCHS, PULL)


def _cross_validated(parts: Sequence[TrainingSet], columns: np.ndarray) -> dict[str, float]:
    hits, losses = [], []
    for fold in range(FOLDS):
        weights = _fitted(_only([part for at, part in enumerate(parts) if at % FOLDS != fold], columns))
        features, right, sizes = _only(parts[fold::FOLDS], columns)
        found, starts = softmax(logits(weights, features, sizes), sizes), offsets(sizes)[:-1]
        hits.append(np.maximum.reduceat(found * right, starts) > np.maximum.reduceat(found * ~right, starts))
        losses.append(-np.log(np.add.reduceat(found * right, starts)))
    return {"accuracy": round(100 * np.concatenate(hits).mean(), 1), "loss": round(np.concatenate(losses).mean(), 3)}
