"""CSV, TSV and XLSX tables as people save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.files import ending_of, name_of, read_lines
from graphwsd.formats.spreadsheet import unescape
from graphwsd.formats.workbook import read_sheets

NumberedRow = tuple[int, list[str]]
RowReader = Callable[[int], Iterable[NumberedRow]]  # the rows, given the header's line, or 0 while that is sought
HEADER_WITHIN = 30  # rows that are not blank

_SEPARATORS = ",\t;|"
_STATED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_INSIDE = r'(?:[^"\t]++|"")*+'
_QUOTED = re.compile(rf'"{_INSIDE}"')
_OPENS = re.compile(rf'(?:^|\t)"{_INSIDE}\Z')
_GOES_ON = re.compile(rf'{_INSIDE}(?:\Z|(")(?![^\t\r\n]))')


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
    file = name_of(path)
    names = {_key(other): name for name, others in columns.items() for other in others}
    names |= {_key(name): name for name in columns}
    rows, (top, header) = _find_header(path, encoding, names, required)
    places = _places(header, names, keep_others, f"{file}, line {top}")
    absent, width = dict.fromkeys(columns, ""), max(i for i, cell in enumerate(header, 1) if cell.strip())
    header = [cell.strip() for cell in header[:width]]
    for number, row in rows:
        cells = [cell.strip() for cell in row]
        if not any(cells) or cells[:width] == header or cells == ["```"]:
            continue
        if any(cells[width:]):
            raise InputError(
                f"{file}, line {number}: more cells than the header has names. "
                "Name every column. In CSV, quote a cell that holds the separator; in TSV, remove its tabs."
            )
        yield number, absent | {name: unescape(cells[i]) if i < len(cells) else "" for name, i in places}


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading[:200].casefold()))


def _find_header(
    path: str | Path, encoding: str, names: Mapping[str, str], required: Sequence[str]
) -> tuple[Iterable[NumberedRow], NumberedRow]:
    """The rows of the one sheet, or by the one separator, that has the header; and that header."""
    file, is_workbook = name_of(path), ending_of(path) in (".xlsx", ".xlsm")
    readers: dict[str, RowReader]
    if ending_of(path) in (".xls", ".ods", ".numbers"):
        raise InputError(f"{file}: this kind of workbook is not read. Save it as XLSX or CSV.")
    if is_workbook:
        readers = {title: partial(_sheet_rows, rows) for title, rows in read_sheets(path).items()}
    else:
        readers = _separated(path, encoding)

    def known(row: NumberedRow) -> set[str]:
        return {names[key] for key in map(_key, row[1]) if key in names}

    def merit(row: NumberedRow) -> tuple[bool, int, int]:
        found = known(row)
        return bool(found) and found >= set(required), len(found), sum(map(bool, row[1])) if found else 0

    best = {name: max(_top(rows(0)), key=merit, default=(0, [])) for name, rows in readers.items()}
    ranked = sorted(best, key=lambda name: merit(best[name]), reverse=True)
    fitting = [name for name in ranked if merit(best[name])[0]]
    if is_workbook and len(fitting) > 1:
        raise InputError(f"{file}: the sheets {' and '.join(fitting)} each hold such a table. Keep one.")
    if fitting:
        return readers[fitting[0]](best[fitting[0]][0]), best[fitting[0]]
    nearest = best[ranked[0]] if ranked else (0, [])
    missing = [name for name in required or dict.fromkeys(names.values()) if name not in known(nearest)]
    seen = f"line {nearest[0]} has {', '.join(nearest[1])[:100]!r}" if nearest[1] else "no row can be read"
    raise InputError(
        f"{file}: no column is headed {' or '.join(missing)}; {seen}. "
        f"Put a header above the rows, with {', '.join(required or missing)}."
    )


def _top(rows: Iterable[NumberedRow]) -> list[NumberedRow]:
    top: list[NumberedRow] = []
    with suppress(InputError):  # under the wrong separator, a quote may never close
        top.extend(islice((row for row in rows if any(row[1])), HEADER_WITHIN))
    return top


def _places(header: list[str], names: Mapping[str, str], others: bool, where: str) -> list[tuple[str, int]]:
    """The position of each column that is kept. A column's own name wins over its other spellings."""
    keys = [_key(heading) for heading in header]
    present, places = set(keys), dict[str, int]()
    for index, (heading, key) in enumerate(zip(header, keys, strict=True)):
        name = names.get(key)
        if name is None or (key != _key(name) and _key(name) in present):
            name = unescape(heading.strip()) if others else ""
        if name in places:
            raise InputError(
                f"{where}: the columns {header[places[name]]!r} and {heading!r} both mean {name}. Remove or rename one."
            )
        if name:
            places[name] = index
    return list(places.items())


def _separated(path: str | Path, encoding: str) -> dict[str, RowReader]:
    """For each separator that the file may have, a way to read its rows."""
    file, lines, size = name_of(path), [], 0
    for number, line in read_lines(path, encoding):
        lines.append(line)
        size += len(line)
        if number > limits.TABLE_ROWS or size > limits.TABLE_CHARACTERS:
            raise InputError(
                f"{file}: the table has more than {limits.TABLE_ROWS:,} lines or "
                f"{limits.TABLE_CHARACTERS:,} characters. Split it."
            )
        if len(line) > limits.TABLE_COLUMNS and max(map(line.count, _SEPARATORS)) >= limits.TABLE_COLUMNS:
            raise InputError(f"{file}, line {number}: more than {limits.TABLE_COLUMNS:,} columns. Keep fewer.")
    separators = _SEPARATORS if ending_of(path) == ".csv" else "\t" + _SEPARATORS
    if lines and (stated := _STATED.fullmatch(lines[0])) and stated[1] not in '"\r':
        separators, lines[0] = stated[1], "\n"
    return {s: partial(_tab_rows, lines) if s == "\t" else partial(_csv_rows, lines, s, file) for s in separators}


def _sheet_rows(rows: list[NumberedRow], top: int) -> Iterator[NumberedRow]:
    return (row for row in rows if row[0] >= top)


def _csv_rows(lines: list[str], separator: str, file: str, top: int) -> Iterator[NumberedRow]:
    above = max(top - 1, 0)  # a title may use quotes as it likes
    csv.field_size_limit(max(csv.field_size_limit(), limits.SENTENCE_CHARACTERS))
    reader = csv.reader(islice(lines, above, None), delimiter=separator, skipinitialspace=True, strict=top > 0)
    number = above + 1
    try:
        for row in reader:
            yield number, row
            number = above + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise InputError(
                f"{file}, line {number}: a cell has more than {limits.SENTENCE_CHARACTERS:,} characters. "
                "Close its quotes, or shorten it."
            ) from None
        raise InputError(
            f"{file}, line {number}: a quoted cell does not end properly ({error}). "
            'Close its quotes, and write a quote inside it as "".'
        ) from None


def _tab_rows(lines: list[str], top: int) -> Iterator[NumberedRow]:
    """Quotes around a whole cell are a spreadsheet's. Any others are text, which `csv` would misread."""
    at = max(top - 1, 0)
    while at < len(lines):
        number, text, at = at + 1, lines[at], at + 1
        while '"' in text and _OPENS.search(lines[at - 1]) and (end := _cell_end(lines, at)):
            text, at = text + "".join(lines[at:end]), end
        cells = text.rstrip("\r\n").split("\t")
        yield number, [c[1:-1].replace('""', '"') if _QUOTED.fullmatch(c) else c for c in cells]


def _cell_end(lines: list[str], at: int) -> int:
    """The index past the line that closes an open quoted cell, or 0 if a tab or a lone quote comes first."""
    for index in range(at, len(lines)):
        found = _GOES_ON.match(lines[index])
        if not found or found[1]:
            return index + 1 if found else 0
    return 0
