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
        summary = source.summary()
        resting = [other for other in sources.values() if other.lexicon == name != other.name]
        refuse_orphans(name, [{"what": f"{other.name} ({other.summary()})", "at": name} for other in resting])
        labels = ["Source", "Seed", "Sentence", "Document"]
        refuse_orphans(name, graph.read("sources/links_to_text", name=name, labels=labels))
        if source.is_modern:  # or a setup that was killed just after loading it would bring it back
            mark_first_setup(graph, False)
        clear_text(graph, change, name)
        if source.has_senses:
            write_lexicon(graph, change, source, LexiconRows(), replaces=True)
        remove_source(change, source)
        prune(change)
    log.info("Unloaded %s, which had %s.", name, summary)
