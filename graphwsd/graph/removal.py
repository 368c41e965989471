"""Deletes nodes and relationships so that they can be put back, with every label and property that users gave them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import orjson
import pytz
from neo4j import ManagedTransaction
from neo4j.graph import Node, Relationship
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time
from neo4j.vector import Vector

from graphwsd.graph.queries import query

MOST = 10_000  # nodes and relationships that a statement finds at once. It returns them in lists, for speed
_TIMES: dict[str, Any] = {"Date": Date, "DateTime": DateTime, "Time": Time}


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


def packed(properties: Any) -> dict[str, Any]:
    """Properties as JSON, exactly. No property is a map, so a map can stand for each kind that JSON lacks."""
    return {name: value if type(value) in (str, int) else _packed(value) for name, value in properties.items()}


def unpacked(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _unpacked(value) for name, value in properties.items()}


def _packed(value: Any) -> Any:
    match value:
        case list():  # its items are all of one kind
            return value if not value or type(value[0]) in (str, int) else [_packed(item) for item in value]
        case float():
            return value if math.isfinite(value) else {"float": str(value)}
        case None | bool() | int() | str():
            return value
        case bytes() | bytearray():
            return {"bytes": value.hex()}
        case Date() | DateTime() | Time():
            zone = getattr(getattr(value, "tzinfo", None), "zone", None)
            return {"kind": type(value).__name__, "time": value.iso_format(), "zone": zone}
        case Duration():
            return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
        case Point():
            return {"point": list(value), "on earth": isinstance(value, WGS84Point)}
        case Vector():
            return {"vector": value.raw().hex(), "type": value.dtype.value}
    raise TypeError(f"it would delete a property of a kind that could not be put back ({value!r})")


def _unpacked(value: Any) -> Any:
    match value:
        case list():
            return [_unpacked(item) for item in value]
        case {"float": spelled}:
            return float(spelled)
        case {"bytes": digits}:
            return bytes.fromhex(digits)
        case {"kind": kind, "time": spelled, "zone": zone}:
            time = _TIMES[kind].from_iso_format(spelled)
            return time.as_timezone(pytz.timezone(zone)) if zone and kind == "DateTime" else time
        case {"duration": [months, days, seconds, nanoseconds]}:
            return Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case {"point": coordinates, "on earth": on_earth}:
            return (WGS84Point if on_earth else CartesianPoint)(coordinates)
        case {"vector": digits, "type": dtype}:
            return Vector(bytes.fromhex(digits), dtype)
    return value
