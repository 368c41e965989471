"""CSV, TSV and XLSX tables as people save them: where the header is, and the rows under it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.files import ending_of, name_of, read_lines
from graphwsd.formats.fields import name_key
from graphwsd.formats.separated import NumberedRow, Separated, readings
from graphwsd.formats.spreadsheet import unescape
from graphwsd.formats.workbook import read_sheets

HEADER_WITHIN = 30  # rows that are not blank


class Sheet(NamedTuple):
    filled: list[NumberedRow]

    def top(self) -> Iterator[NumberedRow]:
        return iter(self.filled)

    def rows(self, header: NumberedRow, verbatim: bool) -> Iterator[NumberedRow]:
        return (row for row in self.filled if row[0] >= header[0])


class Table:
    """What may be a table: a sheet, or a file under one separator. Its header is one of the rows in `top`."""

    def __init__(self, source: Sheet | Separated, where: str) -> None:
        self._source, self.where = source, where
        self.top = list(islice((row for row in source.top() if any(map(str.strip, row[1]))), HEADER_WITHIN))

    def under(self, header: NumberedRow, verbatim: bool = False) -> Iterator[NumberedRow]:
        """The rows, without blank ones and repeated headers. Only `verbatim` ones keep the space around cells."""
        width = max(i for i, cell in enumerate(header[1], 1) if cell.strip())
        first, *others = (cell.strip() for cell in header[1][:width])
        for number, row in self._source.rows(header, verbatim):
            cells = [cell.strip() for cell in row]
            if not any(cells) or cells in (["```"], ["\x1a"]):
                continue
            if cells[1:width] == others and first in (cells[0], cells[0].strip('\ufeff"')):  # as in joined files
                continue
            if any(cells[width:]):
                raise InputError(
                    f"{self.where}, line {number}: more cells than the header has names. "
                    "Name every column. In CSV, quote a cell that holds the separator; in TSV, remove its tabs."
                )
            yield number, row if verbatim else cells


def check_width(header: NumberedRow, where: str) -> None:
    if len(header[1]) > limits.TABLE_COLUMNS:
        raise InputError(f"{where}, line {header[0]}: more than {limits.TABLE_COLUMNS:,} columns. Keep fewer.")


def tables_of(path: str | Path, format: str, encoding: str, limited: bool = False) -> dict[str, Table]:
    """Each sheet by its title, or the file by each separator. A file is read as a stream unless it is `limited`."""
    file = name_of(path)
    if format == "xlsx":
        return {title: Table(Sheet(rows), file) for title, rows in read_sheets(path).items()}
    lines = iter(_limited(path, encoding)) if limited else (line for _, line in read_lines(path, encoding))
    return {s: Table(one, file) for s, one in readings(lines, file, "," if format == "csv" else "\t").items()}


def _limited(path: str | Path, encoding: str) -> list[str]:
    """A table that its loader will hold in memory is measured before any of it is used."""
    lines, size = [], 0
    for number, line in read_lines(path, encoding):
        lines.append(line)
        size += len(line)
        if number > limits.TABLE_ROWS or size > limits.TABLE_CHARACTERS:
            raise InputError(
                f"{name_of(path)}: the table has more than {limits.TABLE_ROWS:,} lines or "
                f"{limits.TABLE_CHARACTERS:,} characters. Split it."
            )
    return lines


def read_table(
    path: str | Path,
    *,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    encoding: str = "utf-8",
    keep_others: bool = False,
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with its line number.

    `columns` maps each name to its other spellings. Every row has all those names, with "" for no value.
    The header is the row near the top that has the `required` ones.
    """
    file, absent = name_of(path), dict.fromkeys(columns, "")
    names = {name_key(other): name for name, others in columns.items() for other in others}
    names |= {name_key(name): name for name in columns}
    table, header = _find_header(path, encoding, names, required)
    check_width(header, file)
    places = column_places(header[1], names, keep_others, f"{file}, line {header[0]}")
    for number, cells in table.under(header):
        if max(map(len, cells)) > limits.SENTENCE_CHARACTERS:
            raise InputError(
                f"{file}, line {number}: a cell has more than {limits.SENTENCE_CHARACTERS:,} characters. "
                "Close its quotes, or shorten it."
            )
        yield number, absent | {name: unescape(cells[i]) if i < len(cells) else "" for name, i in places}


def _find_header(
    path: str | Path, encoding: str, names: Mapping[str, str], required: Sequence[str]
) -> tuple[Table, NumberedRow]:
    """The one sheet, or the file by the one separator, that has the header; and that header."""
    file, ending = name_of(path), ending_of(path)
    if ending in (".xls", ".ods", ".numbers"):
        raise InputError(f"{file}: this kind of workbook is not read. Save it as XLSX or CSV.")
    format = {".xlsx": "xlsx", ".xlsm": "xlsx", ".csv": "csv"}.get(ending, "tsv")
    tables = tables_of(path, format, encoding, limited=True)

    def known(row: NumberedRow) -> set[str]:
        return {names[key] for key in map(name_key, row[1]) if key in names}

    def merit(row: NumberedRow) -> tuple[bool, int, int]:
        found = known(row)
        return bool(found) and found >= set(required), len(found), sum(map(bool, row[1])) if found else 0

    best = {name: max(table.top, key=merit, default=(0, [])) for name, table in tables.items()}
    ranked = sorted(best, key=lambda name: merit(best[name]), reverse=True)
    fitting = [name for name in ranked if merit(best[name])[0]]
    if format == "xlsx" and len(fitting) > 1:
        raise InputError(f"{file}: the sheets {' and '.join(fitting)} each hold such a table. Keep one.")
    if fitting:
        return tables[fitting[0]], best[fitting[0]]
    nearest = best[ranked[0]] if ranked else (0, [])
    missing = [name for name in required or dict.fromkeys(names.values()) if name not in known(nearest)]
    seen = f"line {nearest[0]} has {', '.join(nearest[1])[:100]!r}" if nearest[1] else "no row can be read"
    raise InputError(
        f"{file}: no column is headed {' or '.join(missing)}; {seen}. "
        f"Put a header above the rows, with {', '.join(required or missing)}."
    )


def column_places(header: list[str], names: Mapping[str, str], others: bool, where: str) -> list[tuple[str, int]]:
    """The position of each column that is kept. A column's own name wins over its other spellings."""
    keys = [name_key(heading) for heading in header]
    present, places = set(keys), dict[str, int]()
    for index, (heading, key) in enumerate(zip(header, keys, strict=True)):
        name = names.get(key)
        if name is None or (key != name_key(name) and name_key(name) in present):
            name = unescape(heading.strip()) if others else ""
        if name in places:
            raise InputError(
                f"{where}: the columns {header[places[name]]!r} and {heading!r} both mean {name}. Remove or rename one."
            )
        if name:
            places[name] = index
    return list(places.items())
