"""`python -m fitting`."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from fitting.shipped_rankers import fit_rankers
from graphwsd.graph.client import Graph
from graphwsd.model.building.setup import load_defaults
from graphwsd.model.building.train import train
from graphwsd.workers import Workers


def main(
    encoder: Annotated[Path | None, Option(metavar="CORPORA", help="Fit it too, on NLTK's folder of corpora.")] = None,
    ablate: Annotated[bool, Option("--ablate", help="Also score the rankers without each cue.")] = False,
) -> None:
    """Make the shipped rankers anew, and on request the encoder under them."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if encoder:
        from fitting.shipped_encoder import fit_encoder

        fit_encoder(encoder)
    with Graph() as graph:
        load_defaults(graph)
        fit_rankers(graph, ablate)
        train(graph, Workers(None))


if __name__ == "__main__":
    typer.run(main)
