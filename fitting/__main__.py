"""`python -m fitting`: makes the shipped rankers anew, and on request the encoder under them."""

import argparse
import logging
from pathlib import Path

from fitting.shipped_rankers import fit_rankers
from graphwsd.graph.client import Graph
from graphwsd.model.building.setup import load_defaults
from graphwsd.model.building.train import train
from graphwsd.workers import Workers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--encoder", type=Path, metavar="CORPORA", help="fit the encoder too, with text from NLTK's folder of corpora"
    )
    parser.add_argument("--ablate", action="store_true", help="also score the rankers without each cue")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if arguments.encoder:
        from fitting.shipped_encoder import fit_encoder

        fit_encoder(arguments.encoder)
    with Graph() as graph:
        load_defaults(graph)
        fit_rankers(graph, arguments.ablate)
        train(graph, Workers(None))


if __name__ == "__main__":
    main()
