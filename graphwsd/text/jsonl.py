"""JSON Lines: one document a line, with `text`, an optional `id`, and metadata."""

import json
import re
from collections.abc import Iterator
from typing import Any

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.text.block import Block
from graphwsd.text.files import encodable, name_of, read_lines
from graphwsd.text.plain import cut

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read(path: str, encoding: str) -> Iterator[Block]:
    file = name_of(path)
    for number, line in read_lines(path, encoding):
        if line.strip():
            record = _record(line, f"{file}, line {number}")
            text, name = record.pop("text") or "", record.pop("id", None)
            if isinstance(name, float) and name.is_integer():  # as pandas writes a column with gaps
                name = int(name)
            doc = f"{file}:{number}" if name in (None, "") else str(name)
            yield from cut([text], Block(doc, file, record))


def _record(line: str, place: str) -> dict[str, Any]:
    try:
        record = json.loads(line, strict=False)  # orjson would refuse a text cut in the middle of an emoji
        if _ESCAPED_SURROGATE.search(line):
            record = json.loads(encodable(json.dumps(record, ensure_ascii=False)))
        if line.count("[") + line.count("{") > limits.JSON_DEPTH and _depth(record) > limits.JSON_DEPTH:
            raise RecursionError
    except RecursionError:
        raise InputError(f"{place}: nested too deeply, past {limits.JSON_DEPTH} levels. Flatten the record.") from None
    except ValueError as error:
        cause = getattr(error, "msg", error)
        raise InputError(f"{place}: not JSON ({cause}). Write one object a line, with no array around.") from None
    if not isinstance(record, dict) or not isinstance(record.get("text", 0), str | None):
        raise InputError(f'{place}: no "text" string. Each line must be an object like {{"text": "..."}}.')
    return record


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [one for one in level if isinstance(one, list | dict)]:
        depth, level = depth + 1, [item for one in level for item in (one.values() if isinstance(one, dict) else one)]
    return depth
