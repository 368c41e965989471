"""What commands other than `tag` print: rows as a table, CSV or JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from graphwsd.errors import InputError
from graphwsd.files import text_output
from graphwsd.formats.spreadsheet import as_csv
from graphwsd.formats.terminal import aligned, width

_DOCUMENT = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE


def print_rows(rows: Sequence[Mapping[str, Any]], format: str, columns: Sequence[str] | None = None) -> None:
    """Write rows to standard output as a "table", "csv" or "json"."""
    with text_output(None) as output:
        output.write(format_rows(rows, format, columns))


def print_json(value: object) -> None:
    with text_output(None) as output:
        output.write(_json(value, _DOCUMENT))


def format_rows(rows: Sequence[Mapping[str, Any]], format: str, columns: Sequence[str] | None = None) -> str:
    """What `print_rows` writes. `columns` chooses and orders the fields; by default all are shown."""
    if format == "json":
        chosen = [dict(row) if columns is None else {c: row.get(c) for c in columns} for row in rows]
        return _json(chosen, _DOCUMENT)
    if format not in ("table", "csv", "tsv"):
        raise InputError(f"Unknown format {format}. Choose table, csv or json.")
    columns = list(dict.fromkeys(name for row in rows for name in row) if columns is None else columns)
    if not columns:
        return ""
    values = [[row.get(name) for name in columns] for row in rows]
    if format == "csv":
        return as_csv([columns, *([v if _is_number(v) else _text(v) for v in row] for row in values)])
    if format == "tsv":
        return as_csv([columns, *([_text(v).replace("\t", " ") for v in row] for row in values)], "\t")
    numeric = {i for i in range(len(columns)) if all(row[i] is None or _is_number(row[i]) for row in values)}
    lines = aligned([columns, *([_short(value) for value in row] for row in values)], numeric)
    lines.insert(1, "-" * min(max(map(width, lines)), 100))
    return "\n".join(lines) + "\n"


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _json(value: object, options: int = 0) -> str:
    options |= orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(value, lambda v: list(v) if isinstance(v, tuple) else str(v), options).decode()


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_json(item) if isinstance(item, list | tuple) else _text(item) for item in value)
    return "" if value is None else _json(value) if isinstance(value, dict | bool) else str(value)


def _short(value: object) -> str:
    if isinstance(value, float):
        return str(round(value, 4)) if abs(value) >= 0.001 else f"{value:.2g}"
    return _text(value)
