"""Takes a load out of the graph."""

from graphwsd.graph.clearing import clear_text, prune
from graphwsd.graph.client import Graph
from graphwsd.graph.first_setup import mark_first_setup
from graphwsd.graph.sources import all_sources, remove_source, source_named
from graphwsd.loaders.loading import changing_sources, refuse_orphans
from graphwsd.loaders.senses import LexiconRows, write_lexicon
from graphwsd.progress import log


def unload(graph: Graph, name: str) -> None:
    with changing_sources(graph) as change:
        sources = all_sources(graph)
        source = source_named(sources, name)
        copy = [other for other in sources.values() if other.is_semcor_copy and other.lexicon == name]
        summaries = {one.name: one.summary() for one in (source, *copy)}
        resting = [other for other in sources.values() if other.lexicon == name and other.name not in summaries]
        refuse_orphans(name, [{"what": f"{other.name} ({other.summary()})", "at": name} for other in resting])
        for own in summaries:
            labels = ["Source", "Seed", "Sentence", "Document"]
            refuse_orphans(own, graph.read("sources/links_to_text", name=own, labels=labels))
            clear_text(graph, change, own)
        if source.is_modern:  # or a setup that was killed just after loading it would bring it back
            mark_first_setup(graph, False)
        if source.has_senses:
            write_lexicon(graph, change, source, LexiconRows(), replaces=True, has_semcor_copy=bool(copy))
        for one in (*copy, source):
            remove_source(change, one)
        prune(change)
    for own, summary in summaries.items():
        log.info("Unloaded %s, which had %s.", own, summary)
