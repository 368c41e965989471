"""`train`: brings the graph's generalizations and tags, and then the model, up to date with what is loaded."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import orjson

from graphwsd.arrays import Strings
from graphwsd.errors import InputError, SetupError
from graphwsd.graph.clearing import prune
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import DEFAULT, Source, all_sources, drawn_on
from graphwsd.home import model_folder
from graphwsd.model.building.plan import model_info, plan, tagging_files
from graphwsd.model.building.retagging import CorpusTagger
from graphwsd.model.building.stale_tags import Taught, stale_tags, taught
from graphwsd.model.folder import ModelFolder
from graphwsd.model.manifest import FORMAT, ModelInfo, read_manifest, stamp, write_manifest
from graphwsd.model.steps import Build
from graphwsd.progress import log
from graphwsd.workers import Workers, in_background


def train(graph: Graph, workers: Workers = Workers()) -> None:
    with graph.writing():
        folder, sources = ModelFolder(model_folder()), _whole_sources(graph)
        names = [source.name for source in sources.values() if source.name == source.lexicon]
        lexicons = {name: _train_lexicon(plan(graph, folder, sources, name, workers), sources) for name in names}
        last = set()  # the last model's files stay, for workers that are still to open them
        with suppress(SetupError):
            last = read_manifest(folder.path).file_names()
        stored = {"format": FORMAT, "revision": graph.revision(), "fingerprint": stamp(FORMAT, [lexicons])}
        write_manifest(folder.path, stored | {"lexicons": lexicons})
        folder.delete_unwanted(besides=last)
    log.info("Trained model %s, for %s.", stored["fingerprint"], ", ".join(names) or "no lexicon")


def _whole_sources(graph: Graph) -> dict[str, Source]:
    """A half-loaded corpus can be left out. Without some of the user's senses or examples, tags would be wrong."""
    sources = all_sources(graph)
    for source in [source for source in sources.values() if source.unfinished]:
        if source.kind != "corpus":
            raise InputError(source.advice)
        log.warning("%s", sources.pop(source.name).advice)
    return sources


def _train_lexicon(build: Build, sources: dict[str, Source]) -> ModelInfo:
    reference = build.changed(example_sources=build["reference_sources"])
    encoded = in_background(lambda: reference.can("encoded") and reference["encoded"])  # the longest step
    lexicon, encoder = build["lexicon"], build["encoder_info"]
    defined = np.mean(np.diff(lexicon.arrays["definitions.at"]) > 1)
    if encoder and not encoder.multilingual and defined < 0.5:  # the English encoder's cues rest on definitions
        build = build.changed(encoder_info=None)
    _store_generalizations(build, DEFAULT, "density")
    model, domains = model_info(build, sources), {}
    encoded()
    for corpus in sources.values():
        if corpus.kind == "corpus" and corpus.base_language == lexicon.language:
            _store_tags(build, model, corpus)
            expected = build["graph"].stream("training/expected", corpus=corpus.name, lexicon=lexicon.name)
            domain = build.changed(
                domain_sources=[corpus],
                sources_with_domain=drawn_on(sources, lexicon.name, corpus.name),
                expected=sorted(map(tuple, expected)),
            )
            _store_generalizations(domain, corpus.name, "domain_density")
            domains[corpus.name] = {n: domain[n].path.name for n in tagging_files(domain) if n not in model.files}
    return replace(model, domains=domains)


def _last(graph: Graph, **where: str) -> tuple[str, Taught]:
    """The stamp of the graph's generalizations or tags of a corpus, and what the user's examples had taught those."""
    rows = graph.read("training/last", **where)
    return (rows[0]["stamp"], orjson.loads(rows[0]["taught"])) if rows else ("", {})


def _store_generalizations(build: Build, corpus: str, step: str) -> None:
    graph, lexicon, density = build["graph"], build["lexicon"], build[step]
    where = {"corpus": corpus, "lexicon": lexicon.name}
    if (last := _last(graph, part="generalizations", **where)[0]) == build.stamp(step):
        return
    slots, covers = Strings(density, "slots").all(), Strings(density, "covers").all()
    chosen = zip(density["chosen"].tolist(), density["densities"].tolist(), covers, strict=True)
    rows = ((slots[key >> 32], lexicon.names[key & 0xFFFFFFFF], value, nouns.split()) for key, value, nouns in chosen)
    with graph.change() as change:
        change.run("remove/generalizations", **where)
        change.write("density/write", rows, **where)
        change.run("training/record", part="generalizations", **where, stamp=build.stamp(step), taught="{}")
        if last:
            prune(change)


def _store_tags(build: Build, model: ModelInfo, corpus: Source) -> None:
    """The tags' stamp leaves out what the user's examples teach, since a change in that needs only some retagged."""
    graph, reference = build["graph"], build["reference_sources"]
    untaught = build.changed(example_sources=reference, sources=reference, general_sources=reference)
    basis, now = stamp(corpus, list(map(untaught.stamp, tagging_files(untaught)))), taught(build, model)
    where = {"part": "tags", "corpus": corpus.name, "lexicon": model.lexicon.name}
    (last, before), tagger = _last(graph, **where), CorpusTagger(build, model, corpus)
    if (last, before) != (basis, now):
        with graph.change() as change:
            if last == basis:
                tagger.retag(change, stale_tags(graph, tagger.config, corpus, before, now))
            else:
                tagger.tag(change)
            change.run("training/record", **where, stamp=basis, taught=orjson.dumps(now).decode())
    tagger.keep_vectors()
