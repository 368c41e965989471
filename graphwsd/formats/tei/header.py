"""What a TEI header says of its text: title, author and date."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from graphwsd.formats.xml_events import CLOSE, OPEN, TEXT, Event

# Where a date may stand. The digital edition's own comes last.
_DATED = (
    "profileDesc/creation",
    "profileDesc/correspDesc/correspAction[@type='sent']",
    "fileDesc/sourceDesc",
    "profileDesc/settingDesc",
    "fileDesc/editionStmt",
    "fileDesc/publicationStmt",
)
_OF_SOMETHING_ELSE = {"author", "editor", "respStmt", "persName", "listPerson", "title", "note", "availability"}
_BESIDE_A_NAME = {"affiliation", "email", "idno", "note", "date", "birth", "death", "address", "sic", "orig", "del"}
_NAME_PARTS = {"forename", "surname", "nameLink", "roleName", "addName", "genName", "persName", "lb"}
_DATE_ATTRIBUTES = ("when", "when-iso", "value", "from", "notBefore", "notAfter", "to")
_YEAR = re.compile(r"(?:^-|(?<!\d))\d{4}(?!\d)", re.ASCII)


def metadata_of(events: Iterable[Event]) -> dict[str, Any]:
    """From the content of <teiHeader>."""
    header = _tree(events)
    titles = sorted(header.findall("fileDesc/titleStmt/title"), key=lambda title: title.get("type", "main") != "main")
    authors = _texts(header.findall("fileDesc/titleStmt/author"))
    authors = authors or _texts(header.findall("fileDesc/sourceDesc//author"))
    found = {"title": next(iter(_texts(titles)), ""), "author": "; ".join(authors)}
    return {name: value for name, value in found.items() if value} | _date(header)


def _tree(events: Iterable[Event]) -> Element:
    builder = TreeBuilder()
    builder.start("teiHeader", {})
    for kind, value, attributes in events:
        if kind == OPEN:
            builder.start(value, attributes)
        elif kind == CLOSE:
            builder.end(value)
        elif kind == TEXT:
            builder.data(value)
    return builder.close()


def _texts(elements: Iterable[Element]) -> list[str]:
    """Each different one that is not empty."""
    return list(filter(None, dict.fromkeys(map(_text, elements))))


def _text(element: Element) -> str:
    return " ".join("".join(_pieces(element)).split()).replace(" ,", ",").strip(", ")


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in _NAME_PARTS:
            yield " "
        if child.tag not in _BESIDE_A_NAME or element.tag == "title" and child.tag == "date":
            yield from _pieces(child)
        yield child.tail or ""


def _date(header: Element) -> dict[str, Any]:
    """The earliest in the first place that has a year, since a source lists its reprints too."""
    undated: dict[str, Any] = {}
    for place in _DATED:
        dates = [date for element in header.findall(place) for date in _dates(element) if date]
        if years := [(int(found[0]), date) for date in dates if (found := _YEAR.search(date))]:
            year, date = min(years, key=lambda pair: pair[0])
            return {"date": date, "year": year}
        if dates and place == _DATED[0]:  # "the twelfth century" is truer than the year of an edition
            return {"date": dates[0]}
        undated = undated or ({"date": dates[0]} if dates else {})
    return undated


def _dates(element: Element) -> Iterator[str]:
    for child in element:
        if child.tag in ("date", "origDate"):
            yield next(filter(None, map(child.get, _DATE_ATTRIBUTES)), "").strip() or _text(child).rstrip(".")
        elif child.tag not in _OF_SOMETHING_ELSE:
            yield from _dates(child)
