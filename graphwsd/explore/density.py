"""The cover of any set of nouns, from the graph."""

from collections.abc import Sequence
from typing import Any

from graphwsd.errors import InputError
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET, all_sources, lexicon_named
from graphwsd.lexicon.cover import Coverage, greedy_cover, lexical_probabilities
from graphwsd.lexicon.inflections import entry_form


def density(graph: Graph, words: Sequence[str], lexicon: str = WORDNET) -> dict[str, Any]:
    """The chosen synsets in order, and Eq. 3 for each word."""
    base, forms = lexicon_named(all_sources(graph), lexicon), {word: entry_form(word) for word in words}
    rows = graph.read("density/coverage", words=sorted(set(forms.values())), language=base.language, lexicon=base.name)
    coverage, offsets = Coverage.of_rows(rows), {row["name"]: row["offset"] for row in rows}
    if unknown := [word for word, form in forms.items() if form not in coverage.above]:
        raise InputError(f"{base.name} has no noun {', '.join(map(repr, unknown))}. Give each noun's dictionary form.")
    chosen = greedy_cover(forms.values(), coverage)
    generalizations = [
        {"offset": offsets[node.name], "synset": node.name, "density": value, "covers": covers}
        | {"area": node.area, "branching": node.branching}
        for synset, value, covers in chosen
        for node in [coverage.nodes[synset]]
    ]
    shares = {word: lexical_probabilities(form, chosen, coverage).items() for word, form in forms.items()}
    by_share = {word: dict(sorted(own, key=lambda item: -item[1])) for word, own in shares.items()}
    return {"generalizations": generalizations, "words": by_share}
