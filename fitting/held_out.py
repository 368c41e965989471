"""Examples that no encoder has seen, scored by cues that were compiled without them."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from fitting.data import is_held_out, is_held_out_example
from graphwsd.analysis.batch import Batch
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import MODERN, SEMCOR, WORDNET, all_sources
from graphwsd.graph.texts import stored_sentences
from graphwsd.home import model_folder
from graphwsd.model.building.plan import model_info, plan
from graphwsd.model.building.refitting import Blocks, gold_batches, held_out_model, ranker_cues
from graphwsd.model.folder import ModelFolder
from graphwsd.model.opened import Model
from graphwsd.model.steps import Build
from graphwsd.tagging.ranker import TrainingSet
from graphwsd.workers import Workers


class Scored(NamedTuple):
    batch: Batch
    features: dict[str, np.ndarray]  # by cue
    right: np.ndarray  # for each candidate
    source: str = SEMCOR

    def ambiguous(self) -> TrainingSet:
        sizes, rows = self.batch.sizes, self.batch.sizes[self.batch.owners] > 1
        features = np.hstack(list(self.features.values()), dtype=np.float32)
        return TrainingSet(features[rows], self.right[rows], sizes[sizes > 1])


def default_build(graph: Graph) -> Build:
    """Whatever else the graph holds is left out."""
    sources = {name: source for name, source in all_sources(graph).items() if not source.by_user}
    build = plan(graph, ModelFolder(model_folder()), sources, WORDNET, Workers(None))
    model_info(build, sources)  # the files that no held-out example changes are then at hand
    return build


def scored_examples(build: Build) -> tuple[Model, list[Scored]]:
    """SemCor's held-out documents, and a share of the examples of `modern`."""
    graph = build["graph"]
    semcor = (stored for stored in stored_sentences(graph, SEMCOR) if is_held_out(stored.document))
    modern = (stored for stored in stored_sentences(graph, MODERN) if is_held_out_example(stored.text))
    blocks: Blocks = {
        (name, block): [stored.sentence() for stored in own]
        for name, sentences in ((SEMCOR, semcor), (MODERN, modern))
        for block, own in groupby(sentences, lambda stored: stored.block)
    }
    model = held_out_model(build, "combined", blocks)
    return model, [
        Scored(batch, {cue.name: model.cue(cue).features(batch) for cue in ranker_cues("combined")}, right, source)
        for source, own in groupby(blocks.items(), lambda item: item[0][0])
        for batch, right in gold_batches(model.lexicon, (block for _, block in own), fewest=1)
    ]
