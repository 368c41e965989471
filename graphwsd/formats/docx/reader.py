"""A Word document: its body and its notes as running text, and its properties.

Only the parts that hold text are unpacked. python-docx's `Document` would unpack every picture, with no limit.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from docx.opc.coreprops import CoreProperties
from docx.oxml import parse_xml
from docx.oxml.coreprops import CT_CoreProperties
from lxml.etree import XMLSyntaxError

from graphwsd import limits
from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import name_of
from graphwsd.formats.docx.paragraphs import BREAK, Paragraph, Paragraphs
from graphwsd.formats.docx.styles import Styles
from graphwsd.formats.office import Kind, open_package, unpack
from graphwsd.formats.prose import Prose
from graphwsd.options import InputOptions

_DOCX = Kind("a DOCX file", "word/document.xml", limits.DOCX_BYTES, "Split it, or save it as text.")
_TEXTS = ("title", "author", "subject", "keywords", "category", "language")
_DATES = ("created", "modified")
_RUNNING_WORDS = re.compile(r"(?<!\S)[^\W\d_]++ [^\W\d_]++ [^\W\d_]++ [^\W\d_]")


def read(path: str, options: InputOptions) -> Iterator[Block]:
    with open_package(path, _DOCX) as (archive, _):
        prose, metadata = _contents(_Parts(archive, name_of(path)))
    yield from prose.blocks(path, metadata)


class _Parts:
    """The XML parts of an archive, found as the archive's own relationships name them."""

    def __init__(self, archive: zipfile.ZipFile, file: str) -> None:
        self.file, self._archive, self._bytes, self._tags = file, archive, 0, 0
        self._by_name = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}

    def related(self, source: str) -> dict[str, str]:
        """The parts that a part refers to, by the last word of each relationship's type. "" is the archive."""
        folder, name = posixpath.split(source)
        links = self.root(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.get("Type", "").rpartition("/")[2]: posixpath.normpath(
                posixpath.join(folder, unquote(link.get("Target", "")))
            ).lstrip("/")
            for link in (() if links is None else links)
        }

    def root(self, name: str) -> Any:
        """None if there is no such part."""
        if (part := self._by_name.get(name.lower())) is None:
            return None
        self._bytes += part.file_size
        _DOCX.check(self.file, self._bytes, limits.DOCX_XML_BYTES, "bytes of text and markup, unpacked")
        xml = unpack(self._archive, part)
        self._tags += xml.count(b"<") + xml.count(b"=")
        _DOCX.check(self.file, self._tags, limits.DOCX_TAGS, "tags and attributes")
        try:
            root = parse_xml(xml)
        except XMLSyntaxError as error:
            if "depth" in error.msg:
                _DOCX.check(self.file, limits.DOCX_DEPTH + 1, limits.DOCX_DEPTH, "levels of nested tags")
            raise
        if root.getroottree().docinfo.doctype:
            raise InputError(f"{self.file} has a DTD, which no Word document has. Save it again.")
        return root


def _contents(parts: _Parts) -> tuple[Prose, dict[str, Any]]:
    top = parts.related("")
    main, related = parts.root(top["officeDocument"]), parts.related(top["officeDocument"])
    styles, fonts, footnotes, endnotes = (
        parts.root(related.get(name, "")) for name in ("styles", "fontTable", "footnotes", "endnotes")
    )
    namespace = main.tag[: main.tag.index("}") + 1]  # which differs in the strict form of the standard
    paragraphs = Paragraphs(Styles(namespace, styles, fonts), parts.file)
    paragraphs.add(main.findall(f"{namespace}body")[0])
    paragraphs.add_notes("footnote", footnotes)
    paragraphs.add_notes("endnote", endnotes)
    return _prose(paragraphs.found), _properties(parts.root(top.get("core-properties", "")))


def _is_typewritten(paragraphs: list[Paragraph]) -> bool:
    """Whether the prose itself is in a fixed-pitch font. Runs of plain words are counted, which code has few of."""
    texts: tuple[list[str], list[str]] = [], []
    for paragraph in paragraphs:
        for text, look in paragraph.pieces:
            texts[bool(look.fixed)].append("" if look.code else text)
        for one in texts:
            one.append("\n")
    other, fixed = ((len(_RUNNING_WORDS.findall(text)), len(text)) for text in map("".join, texts))
    return fixed > other


def _prose(paragraphs: list[Paragraph]) -> Prose:
    prose, is_typewritten = Prose(), _is_typewritten(paragraphs)
    for paragraph in paragraphs:
        pieces = [(text, bool(look.code or (look.fixed and not is_typewritten))) for text, look in paragraph.pieces]
        has_words = any(text.strip() and not is_code for text, is_code in pieces)
        for (last, _), (text, is_code) in pairwise([("", False), *pieces] if has_words else []):
            if text != BREAK:
                prose.add(text, code=is_code)
            elif last == BREAK:
                prose.end_paragraph()
            else:
                prose.end_line()
        if has_words and is_typewritten and paragraph.is_line:  # as a text file's line is, once converted
            prose.end_line()
        else:
            prose.end_paragraph()
    return prose


def _properties(root: Any) -> dict[str, Any]:
    if not isinstance(root, CT_CoreProperties):
        return {}
    properties = CoreProperties(root)
    found = {name: getattr(properties, name).strip() for name in _TEXTS}
    for name in _DATES:
        with suppress(ValueError, OverflowError):  # a wrong date is no reason to refuse the text
            found[name] = (time := getattr(properties, name)) and time.date().isoformat()
    return {name: value for name, value in found.items() if value}
