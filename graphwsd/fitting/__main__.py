"""`python -m graphwsd.fitting`: makes the shipped weights anew, from SemCor and WordNet alone."""

import argparse
import logging

from graphwsd.database.graph import Graph
from graphwsd.fitting.lessons import prepare
from graphwsd.fitting.rankers import fit_rankers
from graphwsd.model.onnx_graph import base_weights
from graphwsd.model.weights import FOLDER, save_weights
from graphwsd.parts.corpora import corpus_path
from graphwsd.parts.encoder import encoder_path
from graphwsd.training.setup import load_defaults
from graphwsd.training.train import train
from graphwsd.workers import Workers

ENCODER_LEVELS = 11  # a change to the encoder is small beside its weight, so a few levels hold it
MAP_LEVELS = 63


def fit_encoder() -> None:
    import numpy as np

    from graphwsd.fitting.tuning import tune

    lessons = prepare(corpus_path("wordnet"), corpus_path("semcor"), encoder_path())
    *_, weights = tune(base_weights(encoder_path()), lessons)
    matrices = [name for name, value in weights.items() if value.ndim == 2 and name.endswith("_w")]
    levels = {name: MAP_LEVELS if name.startswith("sense") else ENCODER_LEVELS for name in matrices}
    facts = {"centre": lessons.centre, "supersense_names": np.array(lessons.supersense_names)}
    save_weights(FOLDER / "encoder.npz", weights | facts, levels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep-encoder", action="store_true", help="fit only the rankers, which needs no PyTorch")
    parser.add_argument("--ablate", action="store_true", help="also score the rankers without each cue")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if not arguments.keep_encoder:
        fit_encoder()
    with Graph() as graph:
        load_defaults(graph)
        fit_rankers(graph, arguments.ablate)
        train(graph, Workers(None))


if __name__ == "__main__":
    main()
