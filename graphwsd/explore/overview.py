"""What there is to explore."""

from graphwsd.explore.rows import Row
from graphwsd.explore.scope import BOOKKEEPING, scope_of
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET, all_sources


def overview(graph: Graph, lexicon: str = WORDNET) -> Row:
    def read() -> Row:
        scope = scope_of(graph, lexicon)
        return {
            "lexicon": scope.lexicon.name,
            "lexicons": [name for name, source in all_sources(graph).items() if name == source.lexicon],
            "corpora": [
                {name: getattr(source, name) for name in ("name", "kind", "documents", "words")}
                for source in scope.corpora
            ],
            "fields": [field for field in scope.fields() if field not in BOOKKEEPING],
        }

    return graph.consistently(read)
