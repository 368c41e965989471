"""Deletes nodes and relationships so that they can be put back, with every label and property that users gave them."""

from collections.abc import Iterator
from typing import Any

import orjson
from neo4j import ManagedTransaction
from neo4j.graph import Node, Relationship

from graphwsd.graph.properties import packed, unpacked
from graphwsd.graph.queries import query

MOST = 10_000  # things that a statement finds at once. It may put many in a row, since each row costs time


def remove_some(
    tx: ManagedTransaction, name: str, parameters: dict[str, Any], budget: int
) -> tuple[bytes | None, bool]:
    """Delete what a statement finds, up to about `budget` bytes. Gives the copy, and whether more may be left.

    Element ids last only for a transaction. So the copy uses them as mere names, and holds the key of each node
    that stays but loses a relationship.
    """
    nodes: dict[str, bytes] = {}
    links: dict[str, bytes] = {}
    ends: dict[str, str] = {}  # with the type of one of its links
    size = count = 0
    found = tx.run(query(name), parameters, most=MOST)
    for record in found:
        for one in _elements(record):
            if isinstance(one, Node):
                copy = nodes[one.element_id] = orjson.dumps([one.element_id, sorted(one.labels), packed(one)])
            else:
                start, end = (node.element_id for node in one.nodes if node is not None)
                copy = links[one.element_id] = orjson.dumps([start, one.type, end, packed(one)])
                ends[start] = ends[end] = one.type
            size, count = size + len(copy), count + 1
        if size >= budget:
            break
    found.consume()
    if not size:
        return None, False
    keys = tx.run(query("journal/identify"), ids=[end for end in ends if end not in nodes]).single(strict=True)[0]
    for key in keys:
        if None in key:
            raise ValueError(f"it would orphan your {ends[key[-1]]} relationship. Remove that first")
    tx.run(query("journal/delete"), links=list(links), nodes=list(nodes)).consume()
    parts = b",".join(nodes.values()), b",".join(links.values()), orjson.dumps(keys)
    return b'{"nodes":[%b],"links":[%b],"keys":%b}' % parts, count >= MOST or size >= budget


def _elements(record: tuple[Any, ...]) -> Iterator[Node | Relationship]:
    for value in record:
        yield from value if isinstance(value, list) else (value,)


def restore(tx: ManagedTransaction, copy: dict[str, Any]) -> None:
    nodes = [(then, labels, unpacked(own)) for then, labels, own in copy["nodes"]]
    now: dict[str, str] = {}
    for name, parameters in (("journal/restore_nodes", {"nodes": nodes}), ("journal/locate", {"keys": copy["keys"]})):
        now.update((row["then"], row["now"]) for row in tx.run(query(name), parameters))
    links = [(now.get(start), kind, now.get(end), unpacked(own)) for start, kind, end, own in copy["links"]]
    tx.run(query("journal/restore_links"), links=links).consume()
