"""`graphwsd setup`, `train` and `model export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import open_graph
from graphwsd.home import model_folder
from graphwsd.progress import log

model_app = Typer(help="Take the compiled model elsewhere.", no_args_is_help=True)


def setup() -> None:
    """Fetch, load and train the default English graph. It finishes whatever an earlier run left."""
    from graphwsd.model.building.setup import setup

    with open_graph() as graph:
        setup(graph)


def train(workers: shared.WorkerCount = None) -> None:
    """Generalize, tag the loaded corpora and compile the model, redoing only what changed."""
    from graphwsd.model.building.train import train
    from graphwsd.workers import Workers

    with open_graph() as graph:
        train(graph, Workers(workers))


@model_app.command("export")
def export(folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write all that tagging needs, for use with --model where there is no Java, server or network."""
    from graphwsd.downloads.parser import english_parser_path
    from graphwsd.model.export import export_model

    manifest = export_model(model_folder(), folder, english_parser_path())
    log.info("Exported model %s to %s.", manifest.fingerprint, folder)
