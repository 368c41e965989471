"""All that a graph holds, in a form that compares."""

import json
from collections import Counter

CONTENT = """
MATCH (a) WHERE NOT a:Graphwsd AND NOT a:Staged
RETURN elementId(a), [labels(a), properties(a)], [(a)-[r]->(b) | [type(r), properties(r), elementId(b)]]
"""


def snapshot(graph):
    """Each node and relationship as text, with how often it occurs, as any command would see them."""

    def read():
        with graph.session() as session:
            return session.run(CONTENT).values()

    rows = graph.consistently(read)
    nodes = {id: _text(node) for id, node, _ in rows}
    links = (f"{nodes[id]} {_text(link)} {nodes[end]}" for id, _, own in rows for *link, end in own)
    return Counter(nodes.values()) + Counter(links)


def _text(value):
    return json.dumps(value, sort_keys=True, default=repr)
