"""Loads `modern`, the extension of WordNet whose two tables ship in modern/."""

import hashlib
from pathlib import Path

from graphwsd.errors import InputError
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import MODERN, WORDNET, all_sources
from graphwsd.loaders.inventory import load_inventory
from graphwsd.progress import log
from graphwsd.workers import Workers

FOLDER = Path(__file__).parent / "modern"


def load_modern(graph: Graph, workers: Workers = Workers()) -> None:
    """Load it, or bring it up to date. Whatever the user loaded under its name stays."""
    senses, examples = FOLDER / "senses.csv", FOLDER / "examples.csv"
    digest = hashlib.sha256(senses.read_bytes() + examples.read_bytes()).hexdigest()[:20]
    with graph.writing():
        old = all_sources(graph).get(MODERN)
        if old and not (old.is_modern and old.added):
            log.info("%s is a load of your own, so it stays. To get the shipped one, unload it and run setup.", MODERN)
        elif not old or old.added != digest:
            try:
                load_inventory(
                    graph, senses, MODERN, extends=WORDNET, examples=examples, workers=workers, shipped=digest
                )
            except InputError as error:
                log.warning(
                    "The shipped %s is left out. It needs all of WordNet 3.0, and its ids unused by other loads: %s",
                    MODERN,
                    str(error).partition("\n")[0],
                )
