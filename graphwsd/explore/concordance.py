"""The lines in which a word or a sense occurs."""

import random

from graphwsd.errors import InputError
from graphwsd.explore.collocates import company_of
from graphwsd.explore.names import find_senses, split_pos
from graphwsd.explore.rows import Row
from graphwsd.explore.scope import BOOKKEEPING, Names, Scope, at_least, check_texts, scope_of
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET
from graphwsd.graph.values import plain


def concordance(
    graph: Graph,
    word: str,
    *,
    corpus: Names = (),
    where: Names = (),
    relation: str | None = None,
    collocate: str | None = None,
    sample: int | None = None,
    seed: int = 0,
    skip: int = 0,
    limit: int | None = None,
    lexicon: str = WORDNET,
) -> list[Row]:
    """Lines in the order of the text. Each says which `hit` it is, of how many `hits`.

    `relation` and `collocate` keep the lines behind a sketch's row. `skip` and `limit` page through the result.
    """
    check_texts(relation=relation or "", collocate=collocate or "")
    at_least(1, sample=1 if sample is None else sample, limit=1 if limit is None else limit)
    at_least(0, seed=seed, skip=skip)

    def read() -> list[Row]:
        scope = scope_of(graph, lexicon, corpus, where)
        keys = [sense["sense"] for sense in find_senses(scope, word)]
        beside = _beside(scope, keys, relation, collocate) if relation or collocate else None
        hits = scope.read("hits", keys=keys, beside=beside)[0]["hits"]
        places = list(range(len(hits)))
        if sample is not None and sample < len(hits):
            places = sorted(random.Random(seed).sample(places, sample))
        places = places[skip:][:limit]
        lines = {
            hit: _line(row["document"], *line)
            for row in scope.read("lines", hits=[hits[at] for at in places])
            for hit, *line in row["lines"]
        }
        return [lines[hits[at]] | {"hit": at + 1, "hits": len(hits)} for at in places]

    return graph.consistently(read)


def _beside(scope: Scope, keys: list[str], relation: str | None, collocate: str | None) -> list[str]:
    found = {one for own in company_of(scope, keys).values() for one in own.collocates}
    if relation and relation not in (relations := {one.relation for one in found}):
        raise InputError(f"Its sketch has no relation {relation!r}. It has: {', '.join(sorted(relations)) or 'none'}.")
    form, pos = split_pos(collocate or "")
    return [
        one.id
        for one in found
        if (not relation or one.relation == relation)
        and (not collocate or (one.form.lower() == form and pos in (None, one.pos)))
    ]


def _line(document: Row, sense: str, confidence: float | None, spans: list[int], start: int, text: str) -> Row:
    """A split word, such as "gave the plan up", runs from its first part to its last."""
    first, last = spans[0], spans[-1]
    fields = sorted(document.keys() - {"corpus", "name", *BOOKKEEPING})
    return {
        "corpus": document["corpus"],
        "document": document["name"],
        "metadata": {field: plain(document[field]) for field in fields},
        "start": start + first,
        "left": text[:first],
        "word": text[first:last],
        "right": text[last:],
        "sense": sense,
        "confidence": confidence,
        "tagged_by": "people" if confidence is None else "graphwsd",
    }
