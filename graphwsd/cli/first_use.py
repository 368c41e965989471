"""On the private server, a command that needs the default graph sets it up. On a user's server none does."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from graphwsd.downloads.models import english_parser_path
from graphwsd.graph.sources import WORDNET
from graphwsd.home import model_folder
from graphwsd.lexicon.info import base_language
from graphwsd.options import Options
from graphwsd.progress import log

if TYPE_CHECKING:
    from graphwsd.graph.client import Graph
    from graphwsd.tagging.config import EngineConfig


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
    from graphwsd.graph.first_setup import needs_first_setup

    if graph.address.private and lexicon == WORDNET and needs_first_setup(graph):
        _set_up(graph)


def open_config(model: str | None, options: Options, encoding: str) -> "EngineConfig":
    from graphwsd.model.manifest import MANIFEST, read_manifest
    from graphwsd.tagging.config import find_config

    wants_wordnet = options.lexicon == WORDNET or (not options.lexicon and _is_english(options.language or "en"))
    if model is None and wants_wordnet and not os.environ.get("NEO4J_URI"):
        folder = model_folder()
        if not (folder / MANIFEST).exists() or WORDNET not in read_manifest(folder).lexicons:
            with open_graph() as graph:
                _set_up(graph)
    return find_config(model, options, encoding)


def fetch_parser(language: str) -> None:
    if _is_english(language):
        english_parser_path()


def _is_english(language: str) -> bool:
    return base_language(language.lower().replace("_", "-")) == "en"


def _set_up(graph: "Graph") -> None:
    from graphwsd.model.building.setup import setup

    log.info("First use: running `graphwsd setup`, which takes some minutes.")
    setup(graph)
