"""CSV, TSV and XLSX with one document a row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import name_of
from graphwsd.formats.fields import Fields, document_blocks, listed, name_key, typed
from graphwsd.formats.separated import NumberedRow
from graphwsd.formats.spreadsheet import unescape
from graphwsd.formats.tables import Table, check_width, column_places, tables_of
from graphwsd.options import InputOptions

_NUMBER = re.compile(r"[-+]?[0-9][0-9.,:/ -]*")  # or a date
_NO_HEADER = ". If that row is no header, put one above it, or give --input-format text."


class _Header(NamedTuple):
    merit: tuple[int, ...]
    row: NumberedRow
    text: str  # the likeliest name of the text


def read(path: str, options: InputOptions) -> Iterator[Block]:
    file, fields = name_of(path), Fields(options.text_field, options.id_field)
    is_workbook = options.input_format == "xlsx"
    tables = tables_of(path, options.input_format or "csv", options.encoding)
    found = {name: _header(table, fields) for name, table in tables.items()}
    headers = {name: one for name, one in found.items() if one}
    if not any(table.top for table in tables.values()):
        return
    if not headers:
        number, names = _likeliest_header(list(tables.values()))
        raise fields.lacking("text", [name.strip() for name in names], f"{file}, line {number}", "column", _NO_HEADER)
    chosen = _sheets_with_text(headers, file) if is_workbook else [max(headers, key=lambda s: headers[s].merit)]
    for name in chosen:
        yield from _documents(tables[name], headers[name].row, fields, name if len(chosen) > 1 else "", is_workbook)


def _header(table: Table, fields: Fields) -> _Header | None:
    """The first row that names a text. One with an id or with several columns beats a title such as "Reviews"."""
    rivals = []
    for row in table.top:
        number, names = row
        if fields.rank(text := max(names, key=fields.rank)):
            filled, has_id = sum(map(bool, names)), any(fields.id_rank(name, text) for name in names)
            rivals.append(_Header((has_id, _has_columns(table, row), -number, filled, len(names)), row, text))
    return max(rivals, default=None)


def _has_columns(table: Table, row: NumberedRow) -> bool:
    """Whether the row has several cells, as most do. A line of prose with commas has a number of its own."""
    alike = sum(len(cells) == len(row[1]) for _, cells in table.top)
    return sum(map(bool, row[1])) > 1 and 2 * alike > len(table.top)


def _likeliest_header(tables: list[Table]) -> NumberedRow:
    """For a message: the first row of a table with several columns, or else the first row."""
    rows = [row for one in tables for row in one.top if _has_columns(one, row)]
    return min(rows or [table.top[0] for table in tables if table.top], key=lambda row: row[0])


def _sheets_with_text(headers: dict[str, _Header], file: str) -> list[str]:
    """Several are read only if they agree on the column's name, as the parts of one table do."""
    texts = [header.text for header in headers.values()]
    if len(set(map(name_key, texts))) > 1:
        raise InputError(
            f"{file}: the sheets {listed(list(headers))} may hold the text, in {listed(texts)}. "
            "Name the column with --text-field, or give it one name in all the sheets that are to be read."
        )
    return list(headers)


def _documents(table: Table, header: NumberedRow, fields: Fields, sheet: str, is_workbook: bool) -> Iterator[Block]:
    """`sheet` is a title where it must tell one sheet's rows from another's."""
    file, names = table.where, [name.strip() for name in header[1]]
    if sheet:
        table.where += f", sheet {sheet}"
    where = f"{table.where}, line {header[0]}"
    check_width(header, table.where)
    text_at = fields.text_in(names, where)
    id_at = fields.id_in(names, names[text_at], where)
    if fields.text_field is None and (doubt := _doubt(table.top, header, text_at, has_id=id_at is not None)):
        raise InputError(
            f"{where}: {doubt}. The columns would be {listed(names)}. "
            f"Name the one that holds the text with --text-field{_NO_HEADER}"
        )
    others = column_places(["" if at in (text_at, id_at) else name for at, name in enumerate(names)], {}, True, where)
    for number, cells in table.under(header, verbatim=True):
        if len(cells) <= text_at and " " in cells[-1].strip() and not is_workbook:
            raise InputError(
                f"{table.where}, line {number}: the row ends before the column {names[text_at]!r}. "
                "Put quotes around a cell that has several lines, and remove any note under the table."
            )
        cells = cells + [""] * (len(names) - len(cells))
        id = None if id_at is None else unescape(cells[id_at].strip())
        metadata = {name: typed(unescape(cell)) for name, at in others if (cell := cells[at].strip())}
        yield from document_blocks(id, cells[text_at], metadata, file, f"{sheet}:{number}" if sheet else number)


def _doubt(top: list[NumberedRow], header: NumberedRow, text_at: int, has_id: bool) -> str:
    """Why a cell such as "review" may be a value, or the name of a count, and not the name of the text."""
    (number, names), at = header, top.index(header)
    below = [cells[text_at].strip() for _, cells in top[at + 1 :] if cells != names and len(cells) > text_at]
    is_guess = name_key(names[text_at]) != "text"
    if is_guess and any(below) and all(map(_NUMBER.fullmatch, filter(None, below))):
        return f"the column {names[text_at]!r} starts with nothing but numbers"
    if has_id:
        return ""
    follows_a_row = at > 0 and top[at - 1][0] == number - 1 and sum(map(bool, top[at - 1][1])) >= sum(map(bool, names))
    has_rival = names[text_at].strip() in below or (
        is_guess and any(name_key(cell) == "text" for _, cells in top[at + 1 :] for cell in cells)
    )
    if follows_a_row or has_rival or any(_NUMBER.fullmatch(name.strip()) for name in names):
        return "it is not clear that this row is the header"
    return ""
