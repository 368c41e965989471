"""The cover of any set of nouns, from the graph."""

from collections.abc import Sequence
from typing import Annotated

from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.explore.question import Row, Table, question
from graphwsd.explore.scope import Asker, lexicon_scope, listed
from graphwsd.files import is_text
from graphwsd.formats.reports import format_rows
from graphwsd.lexicon.cover import Coverage, greedy_cover, lexical_probabilities
from graphwsd.parameters import About


@question
def density(asker: Asker, words: Annotated[Sequence[str], About("Two or more nouns.")]) -> Row:
    """Show the densest synsets that cover a set of nouns, and the senses that they favour."""
    if isinstance(words, str) or not all(map(is_text, words := listed(words))):
        raise InputError("density takes a list of nouns, such as ['beer', 'wine'].")
    graph, base, forms = asker.graph, lexicon_scope(asker).lexicon, {word: entry_form(word) for word in words}
    rows = graph.read(
        "density/coverage", words=sorted(set(forms.values())), language=base.base_language, lexicon=base.name
    )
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


def table(found: Row, **_: object) -> Table:
    return ["synset", "offset", "density", "area", "branching", "covers"], found["generalizations"]


def listing(found: Row, **_: object) -> list[str]:
    senses = [
        {"word": word, "sense": key, "probability": probability}
        for word, own in found["words"].items()
        for key, probability in own.items() or [("not covered", None)]
    ]
    columns, rows = table(found)
    return f"{format_rows(rows, 'table', columns)}\n{format_rows(senses, 'table')}".splitlines()
