"""Neo4j's values as JSON's."""

import base64
import json
import math
from typing import Any

from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.vector import Vector


def plain(value: Any) -> Any:
    match value:
        case float() if not math.isfinite(value):
            return json.dumps(value)  # the strings "NaN", "Infinity" and "-Infinity"
        case None | bool() | int() | float() | str():
            return value
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case list():
            return [plain(item) for item in value]
        case dict():
            return {key: plain(value[key]) for key in sorted(value)}
        case Node():
            return {"id": value.element_id, "labels": sorted(value.labels), "properties": plain(dict(value))}
        case Relationship():
            start, end = (None if node is None else node.element_id for node in value.nodes)
            properties = plain(dict(value))
            return {
                "id": value.element_id,
                "type": value.type,
                "start": start,
                "end": end,
                "properties": properties,
            }
        case Path():
            return {"nodes": plain(list(value.nodes)), "relationships": plain(list(value.relationships))}
        case Point():
            return {"srid": value.srid, "coordinates": plain(list(value))}
        case Vector():
            return plain(value.to_native())
    return value.iso_format() if hasattr(value, "iso_format") else str(value)
