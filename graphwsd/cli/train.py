"""`graphwsd setup`, `train`, `status` and `model export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import open_graph
from graphwsd.downloads.omw import known_language, usual_code
from graphwsd.formats.reports import print_json, print_rows
from graphwsd.formats.terminal import printable
from graphwsd.home import model_folder
from graphwsd.lexicon.info import base_language
from graphwsd.progress import log
from graphwsd.workers import Workers

model_app = Typer(help="Take the compiled model elsewhere.", no_args_is_help=True)


def setup(
    language: Annotated[str, Option(metavar="CODE", help="Add this language's wordnet and parser, as with es.")] = "en",
) -> None:
    """Fetch, load and train the default English graph. It finishes an earlier run, and adds or updates `modern`."""
    from graphwsd.model.building.setup import setup, setup_language

    code = usual_code(base_language(language.lower().replace("_", "-")))
    other = None if code == "en" else known_language(code)
    with open_graph() as graph:
        if other:
            setup_language(graph, other)
        else:
            setup(graph, explicit=True)


def train(workers: shared.WorkerCount = None) -> None:
    """Generalize, tag the loaded corpora and compile the model, redoing only what changed."""
    from graphwsd.model.building.train import train

    with open_graph() as graph:
        train(graph, Workers(workers))


@model_app.command("export")
def export(folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write all that tagging needs, for use with --model where there is no Java, server or network."""
    from graphwsd.model.export import export_model

    manifest = export_model(model_folder(), folder)
    log.info("Exported model %s to %s.", manifest.fingerprint, folder)


def status(format: shared.ReportFormat = "table") -> None:
    """Show what is loaded, and whether the model is up to date with it."""
    from graphwsd.model.building.status import status

    with open_graph() as graph:
        found = status(graph)
    if format == "json":
        print_json(found)
        return
    print_rows(found["sources"], format)
    if format == "table":
        print(f"\nGraph: format {found['graph']['format']}, revision {found['graph']['revision']}.")
        print(printable(f"Model: {found['model']['fingerprint'] or 'none'}. {found['model']['state']}"))
