"""A document's metadata as properties that Neo4j can hold."""

import json
from collections.abc import Mapping
from typing import Any

from graphwsd.errors import InputError

OWN_FIELDS = ("corpus", "number", "name", "words")


def as_properties(document: str, metadata: Mapping[str, Any]) -> dict[str, Any]:
    """A field gets `document_` before its name if that is taken: by graphwsd's own, or by a field renamed so."""
    properties: dict[str, Any] = dict.fromkeys(OWN_FIELDS)
    for field in sorted(metadata, key=len):
        if "\0" in field:
            raise InputError(
                f"{document}: the name of the field {field[:50]!r} holds a NUL character, which Neo4j cannot store. "
                "Rename it. Nothing was loaded."
            )
        if field and metadata[field] is not None:
            name = field
            while name in properties:
                name = f"document_{name}"
            properties[name] = _storable(metadata[field])
    return properties


def _storable(value: Any) -> Any:
    """Neo4j's properties hold 64-bit numbers, texts and lists of texts. Anything else is kept as JSON."""
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return str(value)
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))  # orjson bounds numbers and depth
