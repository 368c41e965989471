"""`train`: brings the graph's generalizations and tags, and then the model, up to date with what is loaded."""

from functools import partial
from typing import Any

import orjson

from graphwsd.cues.domain import compile_domain
from graphwsd.errors import InputError
from graphwsd.graph.clearing import prune
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import DEFAULT, Source, all_sources
from graphwsd.home import model_folder, stale_marker
from graphwsd.model.building.generalizing import write_generalizations
from graphwsd.model.building.outdated import outdated, taught
from graphwsd.model.building.plan import REVISION, Compiler, identify
from graphwsd.model.building.refitting import ranker_pieces
from graphwsd.model.building.retagging import keep_contexts, retag_corpus, tag_corpus
from graphwsd.model.folder import Manifest, Piece, Workshop, stamp
from graphwsd.model.weights import weights_digest
from graphwsd.options import Options
from graphwsd.progress import log
from graphwsd.tagging.config import Recipe
from graphwsd.workers import Workers


def train(graph: Graph, workers: Workers = Workers()) -> Manifest:
    with graph.writing():
        shop, sources = Workshop(model_folder()), _whole_sources(graph)
        names = [source.name for source in sources.values() if source.name == source.lexicon]
        lexicons = {name: _train_lexicon(Compiler(graph, shop, sources, name, workers), workers) for name in names}
        manifest = shop.publish(lexicons, graph.revision())
        stale_marker().unlink(missing_ok=True)
    log.info("Trained model %s, for %s.", manifest["fingerprint"], ", ".join(names) or "no lexicon")
    return manifest


def _whole_sources(graph: Graph) -> dict[str, Source]:
    """A half-loaded corpus can be left out. Without some of the user's senses or examples, tags would be wrong."""
    sources = all_sources(graph)
    for source in [source for source in sources.values() if source.unfinished]:
        if source.kind != "corpus":
            raise InputError(source.advice)
        log.warning("%s", sources.pop(source.name).advice)
    return sources


def _train_lexicon(compiler: Compiler, workers: Workers) -> dict[str, Any]:
    _store_generalizations(compiler, DEFAULT, compiler.default_density())
    pieces = compiler.pieces()
    pieces |= ranker_pieces(compiler, pieces)
    compiler.finish()
    entry: dict[str, Any] = {
        "name": compiler.name,
        "language": compiler.language,
        "inventories": [source.name for source in compiler.inventories],
        "methods": compiler.methods,
        "pieces": {role: piece.name for role, piece in pieces.items()},
        "domains": {},
    }
    recipe = Recipe.of_entry(compiler.shop.folder, entry, Options(lexicon=compiler.name))
    for corpus in compiler.sources.values():
        if corpus.kind == "corpus" and corpus.language == compiler.language:
            density = compiler.density([corpus])
            _store_generalizations(compiler, corpus.name, density)
            adapted = {
                "density": density,
                "tank": compiler.tank(corpus.name),
                "shares": _store_tags(compiler, recipe, corpus, workers),
            }
            entry["domains"][corpus.name] = {role: piece.name for role, piece in adapted.items()}
    return entry


def _last(compiler: Compiler, part: str, corpus: str) -> dict[str, str]:
    """What the graph's generalizations or tags of a corpus were made from."""
    rows = compiler.graph.read("training/last", part=part, corpus=corpus, lexicon=compiler.name)
    return rows[0] if rows else {"stamp": "", "taught": "{}"}


def _store_generalizations(compiler: Compiler, corpus: str, density: Piece) -> None:
    if (last := _last(compiler, "generalizations", corpus)["stamp"]) != density.name:
        with compiler.graph.change() as change:
            write_generalizations(change, compiler.lexicon, corpus, density)
            where = {"part": "generalizations", "corpus": corpus, "lexicon": compiler.name}
            change.run("training/record", **where, stamp=density.name, taught="{}")
            if last:
                prune(change)


def _store_tags(compiler: Compiler, recipe: Recipe, corpus: Source, workers: Workers) -> Piece:
    """Retag what is out of date, and return the piece that holds the senses' shares."""
    pieces, graph = dict(recipe.pieces), compiler.graph
    made_of = identify([corpus, *compiler.inventories, *compiler.defaults])
    basis = stamp(REVISION, made_of, pieces.get("encoder"), weights_digest(recipe.method))
    last, now = _last(compiler, "tags", corpus.name), taught(compiler, recipe)
    where = {"corpus": corpus.name, "lexicon": compiler.name}
    if (last["stamp"], before := orjson.loads(last["taught"])) != (basis, now):
        with graph.change() as change:
            if last["stamp"] == basis:
                retag_corpus(compiler, change, recipe, corpus, outdated(compiler, recipe, corpus, before, now), workers)
            else:
                tag_corpus(compiler, change, recipe, corpus, workers)
            change.run("training/record", part="tags", **where, stamp=basis, taught=orjson.dumps(now).decode())
    keep_contexts(compiler, recipe, corpus)
    expected = sorted(map(tuple, graph.stream("training/expected", **where)))
    return compiler.shop.piece(
        "shares", [pieces["lexicon"], expected], partial(compile_domain, compiler.lexicon, expected)
    )
