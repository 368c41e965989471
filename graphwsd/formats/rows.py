"""CSV, TSV and XLSX with one document a row."""

import re
from collections.abc import Iterator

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


def read(path: str, options: InputOptions) -> Iterator[Block]:
    file, fields = name_of(path), Fields(options.text_field, options.id_field)
    is_workbook = options.input_format == "xlsx"
    tables = tables_of(path, options.input_format or "csv", options.encoding)
    headers = {name: max(one.top, key=lambda row: _merit(row, fields)) for name, one in tables.items() if one.top}
    if not headers:
        return
    best = max(headers, key=lambda name: _merit(headers[name], fields))
    if not _merit(headers[best], fields)[0]:
        number, names = _likeliest_header(list(tables.values()))
        raise fields.lacking("text", [name.strip() for name in names], f"{file}, line {number}", "column", _NO_HEADER)
    chosen = _sheets_with_text(headers, fields, file) if is_workbook else [best]
    for name in chosen:
        yield from _documents(tables[name], headers[name], fields, name if len(chosen) > 1 else "", is_workbook)


def _merit(row: NumberedRow, fields: Fields) -> tuple[int, ...]:
    """How well a row would do as the header. A title such as "Reviews" loses to a wider row."""
    rank = min(max(map(fields.rank, row[1])), 2)
    return (rank, sum(map(bool, row[1])), -row[0], len(row[1])) if rank else (0,)


def _likeliest_header(tables: list[Table]) -> NumberedRow:
    """For a message: the first row of the commonest width, preferring a table of several columns."""

    def fit(table: Table, row: NumberedRow) -> tuple[int, int]:
        width = len(row[1])
        alike = sum(len(cells) == width for _, cells in table.top)
        return alike * (width > 1 and 2 * alike > len(table.top)), min(sum(map(bool, row[1])), 2) * (alike > 1)

    return max(((table, row) for table in tables for row in table.top), key=lambda pair: fit(*pair))[1]


def _sheets_with_text(headers: dict[str, NumberedRow], fields: Fields, file: str) -> list[str]:
    """Several are read only if they agree on the column's name, as the parts of one table do."""
    texts = {title: max(names, key=fields.rank) for title, (_, names) in headers.items()}
    texts = {title: name for title, name in texts.items() if fields.rank(name)}
    if len(set(map(name_key, texts.values()))) > 1:
        raise InputError(
            f"{file}: the sheets {listed(list(texts))} may hold the text, in {listed(list(texts.values()))}. "
            "Name the column with --text-field, or give it one name in all the sheets that are to be read."
        )
    return list(texts)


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
    if name_key(names[text_at]) != "text" and any(below) and all(map(_NUMBER.fullmatch, filter(None, below))):
        return f"the column {names[text_at]!r} starts with nothing but numbers"
    if has_id:
        return ""
    follows_a_row = at > 0 and top[at - 1][0] == number - 1 and sum(map(bool, top[at - 1][1])) >= sum(map(bool, names))
    if follows_a_row or names[text_at].strip() in below or any(_NUMBER.fullmatch(name.strip()) for name in names):
        return "it is not clear that this row is the header"
    return ""
