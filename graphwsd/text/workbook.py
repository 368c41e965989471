"""The cells of an XLSX workbook, as text."""

import datetime
import io
import warnings
import zipfile
from pathlib import Path

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.text.files import encodable, name_of, open_bytes

Rows = list[tuple[int, list[str]]]


def read_sheets(path: str | Path) -> dict[str, Rows]:
    """The numbered rows of each visible sheet, without the blank ones."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    too_large = InputError(f"{name_of(path)}: the workbook is too large. Save it as CSV, or split it.")
    with open_bytes(path) as stream:
        data = stream.read(limits.WORKBOOK_BYTES + 1)
    if len(data) > limits.WORKBOOK_BYTES:
        raise too_large
    sheets: dict[str, Rows] = {}
    cells = 0
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.WORKBOOK_BYTES:
            raise too_large
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = sheets[sheet.title] = []
                for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                    cells += len(values)
                    if number > limits.TABLE_ROWS or cells > limits.WORKBOOK_CELLS:
                        raise too_large
                    if values.count(None) < len(values):
                        texts = ["" if value is None else encodable(unescape(_text(value))) for value in values]
                        rows.append((number, texts))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{name_of(path)}: not an XLSX workbook, or damaged. Save it again.") from error
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet keeps
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).lower() if isinstance(value, bool) else str(value)
