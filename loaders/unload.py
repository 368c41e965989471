"""Takes a load out of the graph."""

from graphwsd.database.graph import Graph
from graphwsd.database.sources import all_sources, source_named
from graphwsd.home import mark_stale
from graphwsd.loaders.lexicon_rows import LexiconRows
from graphwsd.loaders.lexicon_writer import write_lexicon
from graphwsd.loaders.loading import prune, refuse_orphans
from graphwsd.loaders.text_writer import clear_text
from graphwsd.progress import log


def unload(graph: Graph, name: str) -> None:
    with graph.change() as change:
        sources = all_sources(graph)
        source = source_named(sources, name)
        summary = source.summary()
        resting = [other for other in sources.values() if other.lexicon == name != other.name]
        refuse_orphans(name, [{"what": f"{other.name} ({other.summary()})", "at": name} for other in resting])
        refuse_orphans(name, graph.read("sources/links_to_text", name=name, labels=["Source"]))
        clear_text(graph, change, name)
        if source.has_senses:
            write_lexicon(graph, change, source, LexiconRows(), replaces=True)
        change.run("sources/delete", name=name)
        prune(change)
        mark_stale()
    log.info("Unloaded %s, which had %s.", name, summary)
