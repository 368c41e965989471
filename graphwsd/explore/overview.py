"""What there is to explore."""

from graphwsd.database.graph import Graph
from graphwsd.database.sources import WORDNET, all_sources
from graphwsd.explore.rows import Row
from graphwsd.explore.scope import BOOKKEEPING, scope_of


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
