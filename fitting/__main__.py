"""`python -m fitting`."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from fitting.held_out import default_build, scored_examples
from fitting.shipped_no_sense import fit_no_sense
from fitting.shipped_rankers import fit_rankers
from graphwsd.graph.client import Graph
from graphwsd.model.building.setup import load_defaults
from graphwsd.model.building.train import train
from graphwsd.workers import Workers


def main(
    encoder: Annotated[Path | None, Option(metavar="CORPORA", help="Fit it too, on NLTK's folder of corpora.")] = None,
    readings: Annotated[
        Path | None, Option(metavar="TREEBANK", help="Fit the choice of readings too, on EWT's training part.")
    ] = None,
    ablate: Annotated[bool, Option("--ablate", help="Also score the rankers without each cue.")] = False,
) -> None:
    """Make the shipped rankers and the test of "no sense fits" anew, and on request the networks under them."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if encoder:
        from fitting.shipped_encoder import fit_encoder

        fit_encoder(encoder)
    with Graph() as graph:
        load_defaults(graph)
        with graph.writing():
            build = default_build(graph)
            if readings:
                from fitting.shipped_readings import fit_readings

                fit_readings(build, readings)
            model, scored = scored_examples(build)
            fit_rankers(scored, ablate)
            fit_no_sense(model, scored)
        train(graph, Workers(None))


if __name__ == "__main__":
    typer.run(main)
