"""On the private server, a command that needs the default graph sets it up. On a user's server none does."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from graphwsd.progress import log

if TYPE_CHECKING:
    from graphwsd.graph.client import Graph
    from graphwsd.options import Options
    from graphwsd.tagging.config import Recipe


@contextmanager
def open_graph(lexicon: str | None = None) -> Iterator["Graph"]:
    """`lexicon` is the one that the command is about."""
    from graphwsd.graph.client import Graph

    with Graph() as graph:
        if graph.address.private:
            graph.initialise()
        set_up_if_missing(graph, lexicon)
        yield graph


def set_up_if_missing(graph: "Graph", lexicon: str | None) -> None:
    from graphwsd.graph.sources import WORDNET, all_sources

    if graph.address.private and lexicon == WORDNET and WORDNET not in all_sources(graph):
        _set_up(graph)


def open_recipe(model: str | None, options: "Options", encoding: str) -> "Recipe":
    from graphwsd.home import model_folder
    from graphwsd.model.folder import MANIFEST, read_manifest
    from graphwsd.tagging.config import find_recipe

    if model is None and options.lexicon == "wordnet" and not os.environ.get("NEO4J_URI"):
        folder = model_folder()
        if not (folder / MANIFEST).exists() or "wordnet" not in read_manifest(folder)["lexicons"]:
            with open_graph() as graph:
                _set_up(graph)
    return find_recipe(model, options, encoding)


def fetch_parser(language: str) -> None:
    if language == "en":
        from graphwsd.downloads.parser import english_parser_path

        english_parser_path()


def _set_up(graph: "Graph") -> None:
    from graphwsd.model.building.setup import setup

    log.info("First use: running `graphwsd setup`, which takes some minutes.")
    setup(graph)
