"""What there is to explore."""

from graphwsd.explore.question import Row, question
from graphwsd.explore.scope import BOOKKEEPING, Asker, scope_of
from graphwsd.graph.sources import all_sources


@question
def overview(asker: Asker) -> Row:
    """The lexicons, and this one's corpora and their documents' fields."""
    scope = scope_of(asker)
    return {
        "lexicon": scope.lexicon.name,
        "lexicons": [name for name, source in all_sources(asker.graph).items() if name == source.lexicon],
        "corpora": [
            {name: getattr(source, name) for name in ("name", "kind", "documents", "words")} for source in scope.corpora
        ],
        "fields": [field for field in scope.fields() if field not in BOOKKEEPING],
    }
