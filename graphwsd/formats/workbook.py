"""The cells of an XLSX workbook, as text."""

import datetime
import io
import warnings
import zipfile
from pathlib import Path

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.files import encodable, name_of, open_bytes


def read_sheets(path: str | Path) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet, without the blank ones."""
    with open_bytes(path) as stream:
        data = stream.read(limits.WORKBOOK_BYTES + 1)
    try:
        _measure(path, data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _sheets(path, data)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{name_of(path)}: not an XLSX workbook, or damaged. Save it again.") from error


def _check(path: str | Path, size: int, most: int, unit: str) -> None:
    if size > most:
        raise InputError(f"{name_of(path)}: the workbook has more than {most:,} {unit}. Save it as CSV, or split it.")


def _measure(path: str | Path, data: bytes) -> None:
    """Counting tags refuses a large workbook in a second, where parsing up to the limit takes minutes."""
    _check(path, len(data), limits.WORKBOOK_BYTES, "bytes")
    archive, cells = zipfile.ZipFile(io.BytesIO(data)), 0
    _check(path, sum(part.file_size for part in archive.infolist()), limits.WORKBOOK_BYTES, "bytes, unpacked")
    for part in archive.infolist():
        with archive.open(part) as stream:
            xml = stream.read(part.file_size)
        if "worksheets/" in part.filename:
            _check(path, xml.count(b"<row>") + xml.count(b"<row "), limits.TABLE_ROWS, "rows")
            cells += sum(map(xml.count, (b"<c ", b"<c>", b"<c/")))
            _check(path, cells, limits.WORKBOOK_CELLS, "cells")
        elif part.filename.endswith(("styles.xml", "workbook.xml")):  # openpyxl holds these as trees
            _check(path, xml.count(b"<"), limits.WORKBOOK_SETTINGS, "tags of styles or settings")


def _sheets(path: str | Path, data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    sheets: dict[str, list[tuple[int, list[str]]]] = {}
    cells = 0
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = sheets[sheet.title] = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += len(values)  # with the blanks that the file leaves out
            _check(path, number, limits.TABLE_ROWS, "rows")
            _check(path, cells, limits.WORKBOOK_CELLS, "cells")
            if values.count(None) < len(values):
                rows.append((number, ["" if value is None else encodable(unescape(_text(value))) for value in values]))
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet keeps
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).lower() if isinstance(value, bool) else str(value)
