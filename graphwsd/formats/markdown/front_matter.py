"""The YAML or TOML at the top of a Markdown file."""

import json
import re
import tomllib
from typing import Any

import yaml

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.files import encodable

_OPENING = re.compile(r"\s*+(---|\+\+\+)[ \t\r]*+\n")
_CLOSINGS = {"---": re.compile(r"^(?:---|\.\.\.)[ \t\r]*+$", re.M), "+++": re.compile(r"^\+\+\+[ \t\r]*+$", re.M)}
_COMMENTS = re.compile(r"(?:\s*+#.*+)*+\s*+")
_FIELD = re.compile(r"""^["']?([\w.:-]{1,80}?(?: [\w-]{1,40})?)["']?[ \t]*+(?:=|:(?!\S))(.*)""", re.M)
_JSON_VALUE = re.compile(r"true|false|null|0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,17})\.[0-9]{0,15}[1-9]")


def front_matter(text: str, file: str) -> tuple[dict[str, Any], int]:
    """The fields, and where the rest of the file starts. Text that merely stands between two rules has no fields."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSINGS[opening[1]].search(text, opening.end())
    if not opening or not closing:
        return {}, 0
    written, is_toml = text[opening.end() : closing.start()], opening[1] == "+++"
    first = _FIELD.match(_COMMENTS.sub("", written, count=1))
    if not first and not is_toml:
        return {}, 0
    if len(written) > limits.FRONT_MATTER_CHARACTERS:
        raise _too_large(file)
    try:
        fields = _plain(tomllib.loads(written) if is_toml else yaml.compose(written, yaml.BaseLoader), file)
    except RecursionError:
        raise InputError(
            f"{file}: the front matter is nested more than {limits.JSON_DEPTH} deep. Flatten it."
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        # Such as `title: Herons: a guide`. A sentence with a colon starts with a capital, and a field seldom does.
        is_fields = first and (first[1].islower() or all(map(_FIELD.match, written.strip().splitlines())))
        fields = {name: value.strip().strip("\"'") for name, value in _FIELD.findall(written)} if is_fields else None
    return (fields, closing.end()) if isinstance(fields, dict) else ({}, 0)


def _too_large(file: str) -> InputError:
    most = f"{limits.FRONT_MATTER_CHARACTERS:,} characters"
    return InputError(f"{file}: the front matter has more than {most}, with any aliases written out. Shorten it.")


def _plain(fields: Any, file: str) -> Any:
    """TOML's values or YAML's nodes as JSON values. Dates, `no` and `1.10` stay the text that they are."""
    size = 0

    def convert(value: Any, depth: int) -> Any:
        nonlocal size
        size += max(len(value.value), 1) if isinstance(value, yaml.ScalarNode) else 1
        if size > limits.FRONT_MATTER_CHARACTERS:
            raise _too_large(file)
        if depth > limits.JSON_DEPTH:
            raise RecursionError
        if isinstance(value, yaml.MappingNode | dict):
            pairs = value.items() if isinstance(value, dict) else value.value
            return {str(convert(key, depth + 1)): convert(item, depth + 1) for key, item in pairs}
        if isinstance(value, yaml.SequenceNode | list):
            return [convert(item, depth + 1) for item in (value if isinstance(value, list) else value.value)]
        if isinstance(value, yaml.ScalarNode):
            is_json = value.style is None and _JSON_VALUE.fullmatch(value.value)
            return json.loads(value.value) if is_json else encodable(value.value)
        return value if isinstance(value, bool) or _JSON_VALUE.fullmatch(repr(value)) else str(value)

    return convert(fields, 0)
