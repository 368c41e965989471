"""What is loaded, and whether the model is up to date with it."""

from dataclasses import asdict
from typing import Any

from graphwsd.errors import SetupError
from graphwsd.graph.client import SCHEMA, Graph
from graphwsd.graph.sources import all_sources
from graphwsd.home import model_folder
from graphwsd.model.manifest import read_manifest
from graphwsd.progress import log


def status(graph: Graph) -> dict[str, Any]:
    revision, sources = graph.consistently(lambda: (graph.revision(), all_sources(graph)))
    try:
        manifest = read_manifest(model_folder())
    except SetupError as error:
        model = {"fingerprint": None, "current": False, "state": str(error)}
    else:
        current = manifest.revision == revision
        state = "It is up to date." if current else "The graph has changed since. Run `graphwsd train`."
        model = {"fingerprint": manifest.fingerprint, "current": current, "state": state}
    hidden = ("digest", "added", "blocks", "unfinished")
    rows = [
        {name: value for name, value in asdict(source).items() if name not in hidden} for source in sources.values()
    ]
    for source in sources.values():
        if source.unfinished:
            log.warning("%s", source.advice)
    return {"graph": {"format": SCHEMA, "revision": revision}, "model": model, "sources": rows}
