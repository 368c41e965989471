"""All that a graph holds, in a form that compares."""

import json
from collections import Counter

CONTENT = """
MATCH (a) WHERE NOT a:Graphwsd AND NOT a:Staged
RETURN elementId(a), [labels(a), properties(a)], [(a)-[r]->(b) | [type(r), properties(r), elementId(b)]]
"""


def snapshot(graph, without=()):
    """Each node and relationship as text, with how often it occurs, as any command would see them.

    `without` names properties to leave out.
    """

    def read():
        with graph.session() as session:
            return session.run(CONTENT).values()

    rows = graph.consistently(read)
    nodes = {id: _text(sorted(labels), own, without) for id, (labels, own), _ in rows}
    links = (f"{nodes[id]} {_text(*link, without)} {nodes[end]}" for id, _, own in rows for *link, end in own)
    return Counter(nodes.values()) + Counter(links)


def _text(kind, properties, without):
    kept = {name: value for name, value in properties.items() if name not in without}
    return json.dumps([kind, kept], sort_keys=True, default=repr)
