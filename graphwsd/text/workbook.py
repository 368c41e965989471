"""The cells of an XLSX workbook, as text.

The XML is streamed here, because openpyxl holds whole rows and parts as trees, which no limit on a file's size bounds.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.text.files import PIECE, encodable, name_of, open_bytes

Rows = list[tuple[int, list[str]]]
Attributes = dict[str, str]

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_PREFIX = re.compile(rb"<(\w{1,20}:)worksheet")


def read_sheets(path: str | Path) -> dict[str, Rows]:
    """The numbered rows of each visible sheet, without the blank ones."""
    with open_bytes(path) as stream:
        data = stream.read(limits.WORKBOOK_BYTES + 1)
    try:
        return _Workbook(name_of(path), data).sheets()
    except InputError:
        raise
    except Exception as error:  # zip, zlib, expat, and any name or number that is missing or wrong
        raise InputError(f"{name_of(path)}: not an XLSX workbook, or damaged. Save it again.") from error


class _Workbook:
    def __init__(self, file: str, data: bytes) -> None:
        self.file = file
        self.check(len(data), limits.WORKBOOK_BYTES, "bytes")
        self.check(data.count(b"PK\x01\x02"), limits.WORKBOOK_PARTS, "parts")  # the mark of a zip directory's entry
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        self.check(sum(part.file_size for part in self.archive.infolist()), limits.WORKBOOK_BYTES, "bytes, unpacked")
        self.cells = 0
        self.strings: list[str] = []
        self.dates: dict[int, Callable[[float], object]] = {}  # by style

    def check(self, size: int, most: int, unit: str) -> None:
        if size > most:
            raise InputError(f"{self.file}: the workbook has more than {most:,} {unit}. Save it as CSV, or split it.")

    def part(self, name: str) -> bytes:
        entry = self.archive.getinfo(name)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("zipfile unpacks other methods without bound")
        with self.archive.open(entry) as stream:
            return stream.read(entry.file_size)

    def links(self, name: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by id."""
        folder, base = posixpath.split(name)
        found = {}

        def link(attributes: Attributes, _: str) -> None:
            target = posixpath.normpath(posixpath.join(folder, attributes["Target"])).lstrip("/")
            found[attributes["Id"]] = posixpath.basename(attributes["Type"]), target
            self.check(len(found), limits.WORKBOOK_PARTS, "parts")

        _parse(self.part(posixpath.join(folder, "_rels", f"{base}.rels")), Relationship=link)
        return found

    def sheets(self) -> dict[str, Rows]:
        main = dict(self.links("").values())["officeDocument"]
        links, titles, settings = self.links(main), dict[str, str](), Attributes()

        def sheet(attributes: Attributes, _: str) -> None:
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            kind, name = links.get(link, ("", ""))
            if kind == "worksheet" and attributes.get("state", "visible") == "visible":
                titles[name] = attributes["name"]

        _parse(self.part(main), sheet=sheet, workbookPr=lambda attributes, _: settings.update(attributes))
        self.measure(list(titles))
        kinds = dict(links.values())
        if "sharedStrings" in kinds:
            self.strings = _strings(self.part(kinds["sharedStrings"]))
        if "styles" in kinds:
            self.dates = _dates(self.part(kinds["styles"]), settings.get("date1904") in ("1", "true"))
        return {title: self.rows(self.part(name)) for name, title in titles.items()}

    def measure(self, names: list[str]) -> None:
        """Counting tags refuses a large sheet in a small part of the time that parsing it takes."""
        cells = 0
        for data in map(self.part, names):
            opening = b"<" + (prefix[1] if (prefix := _PREFIX.search(data, 0, PIECE)) else b"")
            self.check(data.count(opening + b"row") - data.count(opening + b"rowBreaks"), limits.TABLE_ROWS, "rows")
            cells += sum(data.count(opening + tag) for tag in (b"c ", b"c>", b"c/"))
            self.check(cells, limits.WORKBOOK_CELLS, "cells")

    def rows(self, data: bytes) -> Rows:
        from openpyxl.utils import column_index_from_string

        rows: Rows = []
        texts: list[str] = []
        pieces: list[str] = []
        number = column = 0

        def cell(attributes: Attributes, _: str) -> None:
            nonlocal column
            place = attributes.get("r")
            column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
            if written := "".join(pieces):
                if column > len(texts):
                    texts.extend([""] * (column - len(texts)))
                texts[column - 1] = self.text(written, attributes)
            pieces.clear()

        def row(attributes: Attributes, _: str) -> None:
            nonlocal number, column
            number, column = int(float(attributes.get("r", number + 1))), 0
            self.cells += len(texts)
            self.check(self.cells, limits.WORKBOOK_CELLS, "cells")
            self.check(max(number, len(rows)), limits.TABLE_ROWS, "rows")
            if texts:
                rows.append((number, texts.copy()))
                texts.clear()

        _parse(data, c=cell, row=row, **_collectors(pieces))
        return rows

    def text(self, written: str, attributes: Attributes) -> str:
        match attributes.get("t", "n"):
            case "s":
                return self.strings[int(written)]
            case "b":
                return "false" if written == "0" else "true"
            case "d":
                return written.removesuffix("T00:00:00").replace("T", " ")
            case "n" if as_date := self.dates.get(int(attributes.get("s") or 0)):
                return str(as_date(float(written))).removesuffix(" 00:00:00")
            case "n" if not written.lstrip("-").isdigit():
                return f"{float(written):.15g}"  # the digits that a spreadsheet keeps
        return _unescape(written)


def _parse(data: bytes, **handlers: Callable[[Attributes, str], object]) -> None:
    """At the end of each element, gives its attributes and text to the handler of its name."""
    above: list[Attributes] = []
    text: list[str] = []

    def start(_: str, attributes: Attributes) -> None:
        above.append(attributes)
        text.clear()
        if len(above) > limits.XML_DEPTH:
            _refuse()

    def end(tag: str) -> None:
        attributes = above.pop()
        if handler := handlers.get(tag) or handlers.get(tag.rpartition(":")[2]):
            handler(attributes, "".join(text))

    xml = expat.ParserCreate()
    xml.buffer_text = True
    xml.StartElementHandler, xml.EndElementHandler, xml.CharacterDataHandler = start, end, text.append
    xml.StartDoctypeDeclHandler = _refuse
    for at in range(0, len(data), PIECE):
        xml.Parse(data[at : at + PIECE])
        if at - xml.CurrentByteIndex > limits.SENTENCE_CHARACTERS:  # inside one tag
            _refuse()
    xml.Parse(b"", True)


def _refuse(*_: object) -> NoReturn:
    raise ValueError("no spreadsheet writes such XML")


def _collectors(pieces: list[str]) -> dict[str, Callable[[Attributes, str], object]]:
    """Handlers that gather a value or the runs of a text, without its phonetic guides."""

    def keep(_: Attributes, text: str) -> None:
        pieces.append(text)

    return {"v": keep, "t": keep, "rPh": lambda *_: pieces.pop()}


def _strings(data: bytes) -> list[str]:
    strings: list[str] = []
    pieces: list[str] = []

    def string(*_: object) -> None:
        strings.append(_unescape("".join(pieces)))
        pieces.clear()

    _parse(data, si=string, **_collectors(pieces))
    return strings


def _unescape(text: str) -> str:
    return encodable(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)) if "_x" in text else text


def _dates(data: bytes, from_1904: bool) -> dict[int, Callable[[float], object]]:
    """For each style that shows a number as a date, a time or a duration, the conversion."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    def convert(is_duration: bool, number: float) -> object:
        try:
            return from_excel(number, MAC_EPOCH if from_1904 else WINDOWS_EPOCH, is_duration)
        except (OverflowError, ValueError):
            return f"{number:.15g}"

    conversions = {is_duration: partial(convert, is_duration) for is_duration in (False, True)}
    formats: dict[int, Callable[[float], object] | None] = {}
    styles: list[Callable[[float], object] | None] = []

    def define(id: int, code: str) -> None:
        formats[id] = conversions[is_timedelta_format(code)] if is_date_format(code) else None

    for id, code in BUILTIN_FORMATS.items():
        define(id, code)
    _parse(
        data,
        numFmt=lambda attributes, _: define(int(attributes["numFmtId"]), attributes["formatCode"][:255]),
        xf=lambda attributes, _: styles.append(formats.get(int(attributes.get("numFmtId", 0)))),
        cellStyleXfs=lambda *_: styles.clear(),  # the named styles, which come before those of cells
    )
    return {index: conversion for index, conversion in enumerate(styles) if conversion}
