"""The rows of a CSV or TSV file, as they arrive."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from graphwsd import limits
from graphwsd.errors import InputError

NumberedRow = tuple[int, list[str]]
SEPARATORS = ",\t;|"
NO_SEPARATOR = ""  # of a single column

_HEAD_LINES = 1000  # in which the header is sought
_STATED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)


class Separated:
    """A file's lines under one separator. Its top can be read many times, and the whole once."""

    def __init__(self, head: list[str], rest: Iterator[str], separator: str, file: str) -> None:
        self._head, self._rest, self._separator, self._file = head, rest, separator, file

    def top(self) -> Iterator[NumberedRow]:
        with suppress(InputError):  # under the wrong separator, a quote may never close
            for number, row in self._rows(self._head, 1, 0, trim=True, strict=False):
                yield number, row[: limits.TABLE_COLUMNS + 1]

    def rows(self, header: NumberedRow, verbatim: bool) -> Iterator[NumberedRow]:
        """The header and the rows under it. A title above may use quotes as it likes.

        `verbatim` keeps a space after the separator unless the header has one, and takes a single column's lines whole.
        """
        top, names = header
        head = self._head[top - 1 :]
        if verbatim and len(names) == 1:
            return _LooseRows(chain(head, self._rest), NO_SEPARATOR, 1).rows(top)
        trim = not verbatim or next(self._rows(head, top, 0, trim=False, strict=False)) != header
        return self._rows(chain(head, self._rest), top, len(names), trim, strict=True)

    def _rows(self, lines: Iterable[str], number: int, width: int, trim: bool, strict: bool) -> Iterator[NumberedRow]:
        if self._separator == "\t":
            return _LooseRows(iter(lines), "\t", width).rows(number)
        return self._csv_rows(lines, number, trim, strict)

    def _csv_rows(self, lines: Iterable[str], first: int, trim: bool, strict: bool) -> Iterator[NumberedRow]:
        number, size = first, 0  # of the row that is being read

        def measured() -> Iterator[str]:
            nonlocal size
            for at, line in enumerate(lines, first):
                size += len(line)
                if size > limits.LINE_CHARACTERS or at - number > limits.TABLE_ROWS:
                    raise InputError(
                        f"{self._file}, line {number}: a row has more than {limits.LINE_CHARACTERS:,} characters or "
                        f"{limits.TABLE_ROWS:,} lines. Close its quotes, or shorten it."
                    )
                yield line

        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
        reader = csv.reader(measured(), delimiter=self._separator, skipinitialspace=trim, strict=strict)
        try:
            for row in reader:
                yield number, row
                number, size = first + reader.line_num, 0
        except csv.Error as error:
            raise InputError(
                f"{self._file}, line {number}: a quoted cell does not end properly ({error}). "
                'Close its quotes, and write a quote inside it as "".'
            ) from None


def readings(lines: Iterator[str], file: str, likeliest: str) -> dict[str, Separated]:
    """The file under each separator that it may have."""
    head, size = [], 0
    for line in islice(lines, _HEAD_LINES):
        head.append(line)
        if (size := size + len(line)) > limits.SENTENCE_CHARACTERS:
            break
    separators = likeliest + SEPARATORS
    if head and (stated := _STATED.fullmatch(head[0])) and stated[1] not in '"\r':
        separators, head[0] = stated[1], "\n"
    return {separator: Separated(head, lines, separator, file) for separator in separators}


class _LooseRows:
    """TSV or a single column. Quotes around a whole cell are a spreadsheet's, and others, unlike in `csv`, are text."""

    def __init__(self, lines: Iterator[str], separator: str, width: int) -> None:
        self._lines, self._separator, self._width = lines, separator, width
        self._ahead: deque[str] = deque()  # lines that were looked at, and belong to later rows
        self._goes_on = re.compile(rf'((?:[^"]++|"")*+)(?:\Z|(")(?![^{separator}\r\n]))')

    def rows(self, number: int) -> Iterator[NumberedRow]:
        while line := self._next_line():
            if '"' in line:
                cells, lines = self._row(line)
            else:
                line, lines = line.rstrip("\r\n"), 1
                cells = line.split(self._separator) if self._separator else [line]
            yield number, cells
            number += lines

    def _next_line(self) -> str:
        return self._ahead.popleft() if self._ahead else next(self._lines, "")

    def _row(self, line: str) -> tuple[list[str], int]:
        """The cells of the row that starts with this line, and its number of lines.

        Quotes hold a tab only if that gives the header's width, and the lines do not each have that width anyway.
        """
        cells, lines = self._cells(line, with_tabs=True)
        if self._separator and any("\t" in cell for cell in cells):
            are_rows = all(one.count("\t") + 1 == self._width for one in lines if one.strip())
            if are_rows or len(cells) != self._width:
                self._ahead.extendleft(reversed(lines[1:]))
                cells, lines = self._cells(line, with_tabs=False)
        return cells, len(lines)

    def _cells(self, line: str, with_tabs: bool) -> tuple[list[str], list[str]]:
        cells, lines, at = [], [line], 0
        while True:
            if line.startswith('"', at) and (quoted := self._quoted(line, at + 1, with_tabs)):
                cell, more, end = quoted
                lines += more
                line = lines[-1]
            else:
                end = line.find(self._separator, at) if self._separator else -1
                end = len(line.rstrip("\r\n")) if end < 0 else end
                cell = line[at:end]
            cells.append(cell)
            if line[end : end + 1] in "\r\n" or len(cells) > limits.TABLE_COLUMNS:
                return cells, lines
            at = end + 1

    def _quoted(self, line: str, at: int, with_tabs: bool) -> tuple[str, list[str], int] | None:
        """A cell's text, the further lines that it takes, and its end in the last. None if its quote is a stray."""
        parts, more, size = [], list[str](), 0
        while (found := self._goes_on.match(line, at)) and (with_tabs or "\t" not in found[1]):
            parts.append(found[1])
            if found[2]:
                return "".join(parts).replace('""', '"'), more, found.end()
            size += len(line)
            if size > limits.LINE_CHARACTERS or len(more) > limits.TABLE_ROWS or not (line := self._next_line()):
                break
            more.append(line)
            at = 0
        self._ahead.extendleft(reversed(more))
        return None
