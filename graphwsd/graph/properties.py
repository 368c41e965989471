"""Properties as JSON, and back, exactly. No property is a map, so a map can stand for each kind that JSON lacks."""

import math
from collections.abc import Mapping
from typing import Any

import pytz
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time
from neo4j.vector import Vector

_TIMES: dict[str, Any] = {"Date": Date, "DateTime": DateTime, "Time": Time}


def packed(properties: Any) -> dict[str, Any]:
    """Of a node, a relationship or a map."""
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
