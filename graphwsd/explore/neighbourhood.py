"""The part of the lexicon around a word or a synset, as nodes and edges to draw."""

from typing import Annotated

from graphwsd.explore.names import find_senses, named_senses
from graphwsd.explore.question import Row, WordName, question
from graphwsd.explore.scope import Asker, lexicon_scope
from graphwsd.parameters import About

_ABOVE = ("HYPERNYM", "INSTANCE_OF")


@question
def neighbourhood(asker: Asker, word: WordName, *, most: Annotated[int, About(least=1)] = 8) -> Row:
    """Around a word: its synsets and their parents. Around a sense or a synset: all that is one step away.

    Each kind of link gives at most `most` neighbours, and `omitted` counts the rest. A node's `name` can be
    passed back to go on from it.
    """
    scope = lexicon_scope(asker)
    senses, is_word = find_senses(scope, word, every_reading=True), not named_senses(scope, word)
    nodes: dict[str, Row] = {}

    def node(name: str | None, form: str | None, pos: str | None = None, definition: str | None = None) -> str:
        kind = "word" if name is None else "synset"
        about = {"pos": pos, "definition": definition} if name else {}
        nodes.setdefault(id := f"{kind}:{name or form}", {"id": id, "kind": kind, "name": name or form} | about)
        return id

    edges = [
        (node(None, sense["lemma"]), "HAS_SENSE", node(sense["synset"], None, sense["pos"], sense["definition"]))
        for sense in senses
    ]
    centre, omitted = edges[0][0 if is_word else 2], 0
    for row in scope.read("neighbours", synsets=sorted({sense["synset"] for sense in senses}), most=most):
        if not is_word or (row["outward"] and row["type"] in _ABOVE):
            omitted += row["count"] - len(row["others"])
            for other in row["others"]:
                edge = (f"synset:{row['name']}", row["type"], node(**other))
                edges.append(edge if row["outward"] else edge[::-1])
    links = [{"source": source, "type": type, "target": target} for source, type, target in dict.fromkeys(edges)]
    return {"centre": centre, "nodes": list(nodes.values()), "edges": links, "omitted": omitted}
