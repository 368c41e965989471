"""The cells of an XLSX workbook, as text."""

import datetime
import warnings
import zipfile
from pathlib import Path
from typing import IO

from graphwsd import limits
from graphwsd.files import CHUNK, encodable, name_of
from graphwsd.formats.office import Kind, open_package, unpack

_XLSX = Kind("an XLSX workbook", "xl/workbook.xml", limits.WORKBOOK_BYTES, "Save it as CSV, or split it.")


def read_sheets(path: str | Path) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet, without the blank ones."""
    with open_package(path, _XLSX) as (archive, stream):
        _measure(name_of(path), archive)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _sheets(name_of(path), stream)


def _measure(file: str, archive: zipfile.ZipFile) -> None:
    """Counting tags refuses a large workbook in a second, where parsing up to the limit takes minutes."""
    from defusedxml.ElementTree import XMLParser

    _XLSX.check(file, sum(part.file_size for part in archive.infolist()), limits.WORKBOOK_BYTES, "bytes, unpacked")
    cells = 0
    for part in archive.infolist():
        xml = unpack(archive, part)
        if "worksheets/" in part.filename:
            _XLSX.check(file, xml.count(b"<row>") + xml.count(b"<row "), limits.TABLE_ROWS, "rows")
            cells += sum(map(xml.count, (b"<c ", b"<c>", b"<c/")))
            _XLSX.check(file, cells, limits.WORKBOOK_CELLS, "cells")
        elif part.filename.endswith(("styles.xml", "workbook.xml")):  # openpyxl holds these as trees
            _XLSX.check(file, xml.count(b"<"), limits.WORKBOOK_SETTINGS, "tags of styles or settings")
            XMLParser().feed(xml[:CHUNK])  # refuses entities, which openpyxl drops if it has lxml


def _sheets(file: str, stream: IO[bytes]) -> dict[str, list[tuple[int, list[str]]]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    sheets: dict[str, list[tuple[int, list[str]]]] = {}
    cells = 0
    for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = sheets[sheet.title] = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += len(values)  # with the blanks that the file leaves out
            _XLSX.check(file, number, limits.TABLE_ROWS, "rows")
            _XLSX.check(file, cells, limits.WORKBOOK_CELLS, "cells")
            if values.count(None) < len(values):
                rows.append((number, ["" if value is None else encodable(unescape(_text(value))) for value in values]))
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet keeps
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).lower() if isinstance(value, bool) else str(value)
