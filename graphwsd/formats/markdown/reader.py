"""Markdown, as CommonMark with GitHub's additions. A file is one document."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

import pyromark

from graphwsd import limits
from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import name_of, read_whole
from graphwsd.formats.html.elements import VOID
from graphwsd.formats.html.page import HtmlProse
from graphwsd.formats.markdown.directives import SILENT, VALUE, masked
from graphwsd.formats.markdown.front_matter import front_matter
from graphwsd.formats.pieces import Piece, divided
from graphwsd.options import InputOptions

_EXTENSIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_WIKILINKS
)
_LONE_CR = re.compile(r"\r(?!\n)")  # which the parser does not always take for a line's end
_TABLE = re.compile(r"^(?P<rule>[ \t>]*+(?=.*\|)(?=.*-)[-|: \t]++)\r?$(?:\n[ \t\r]*+.++)*+", re.MULTILINE)
_RULE = re.compile(r"^[-|: \t>]++\r?$", re.MULTILINE)
_MASKS = re.compile(f"[{SILENT}{VALUE}]+")
_BARE_TAG = re.compile(r"<([A-Za-z][\w-]*+)(?: [a-z]++)*+>")
_LEFT_OPEN = VOID | {"center", "dd", "details", "div", "dt", "li", "p", "td", "th", "tr"}
_REACH = 2000  # characters within which an end tag is looked for
_EMPHASIS = ("Emphasis", "Strong", "Strikethrough")

Event = tuple[str, Any, int, int]  # its kind, what it holds, and its span


def read(path: str, options: InputOptions) -> Iterator[Block]:
    source, file = read_whole(path, options.encoding), name_of(path)
    if len(source) > limits.MARKDOWN_CHARACTERS:
        raise InputError(f"{file} has more than {limits.MARKDOWN_CHARACTERS:,} characters of Markdown. Split it.")
    text = _LONE_CR.sub("\n", source)
    metadata, start = front_matter(text, file)
    text = " " * start + masked(text[start:])
    if _cells(text) > limits.MARKDOWN_CELLS:
        raise InputError(f"{file}: its tables have more than {limits.MARKDOWN_CELLS:,} cells. Split it.")
    page = _Page(source, file)
    page.read(_events(text, file))
    if page.is_typescript():  # as when every paragraph starts with a tab
        page = _Page(source, file, typed_is_prose=True)
        page.read(_events(text, file))
    if page.heading and not metadata.get("title"):
        metadata["title"] = page.heading
    return page.prose.blocks(path, metadata)


def _cells(text: str) -> int:
    """No fewer than the tables have: the lines from a header's rule to a blank line, times the most columns there."""
    return sum(
        table[0].count("\n") * max(rule.strip("| \r").count("|") + 1 for rule in _RULE.findall(table[0]))
        for table in _TABLE.finditer(text)
    )


def _events(text: str, file: str) -> Iterator[Event]:
    """The parser's events, with spans in characters. Those of a start and an end are not needed, and are left empty."""
    data, byte, at, depth = text.encode(), 0, 0, 0

    def place(to: int) -> int:
        nonlocal byte, at
        at += len(data[byte:to].decode()) - len(data[to:byte].decode())
        byte = to
        return at

    for event, span in pyromark.events_with_range(text, options=_EXTENSIONS, broken_link_callback=_link_elsewhere):
        kind, value = _named(event)
        if kind in ("Start", "End"):
            if (depth := depth + (1 if kind == "Start" else -1)) > limits.MARKDOWN_DEPTH:
                raise InputError(f"{file}: Markdown is nested more than {limits.MARKDOWN_DEPTH:,} deep. Flatten it.")
            yield kind, _named(value), at, at
        else:
            yield kind, value, place(span["start"]), place(span["end"])


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _link_elsewhere(link: Any) -> tuple[str, str] | None:
    """`[text][label]` is a link even if another file of the site defines the label."""
    return ("", "") if link["link_type"] in ("Reference", "Collapsed") else None


class _Page(HtmlProse):
    def __init__(self, source: str, file: str, typed_is_prose: bool = False) -> None:
        super().__init__(source, file, typed_is_prose)
        self._source = source

    def read(self, events: Iterator[Event]) -> None:
        for kind, value, start, end in events:
            if kind == "Start" and (value[0] == "Image" or (value[0] == "CodeBlock" and value[1] != "Indented")):
                deque(_inside(value[0], events), maxlen=0)
                self.tag("p" if value[0] == "CodeBlock" else "img", {}, start)
            elif kind == "Start" and value[0] == "HtmlBlock":
                self._html_block(_inside("HtmlBlock", events), start)
            elif kind in ("Start", "End"):
                self._element(value[0], value[1], kind == "Start", start)
            elif kind == "Text":
                self.add(Piece(value, start, None if len(value) == end - start else end))
            elif kind in ("Code", "InlineMath"):
                self._code(kind, start, end)
            elif kind == "InlineHtml":
                self._inline_html(value, start)
            elif kind == "HardBreak":
                self.end_line()
            elif kind in ("SoftBreak", "DisplayMath"):
                self.add(Piece(" ", start))
            elif kind == "FootnoteReference":
                self.tag("img", {}, start)  # as a picture does, it parts two words and adds none
        self.finish()

    def _element(self, name: str, details: Any, opens: bool, at: int) -> None:
        if name == "Link":
            self.tag("a", {"href": details["dest_url"]} if opens else None, at)
        elif name == "CodeBlock":
            self.tag("pre", {} if opens else None, at)
        elif name == "Heading":
            self.tag(details["level"].lower() if opens else details.lower(), {} if opens else None, at)
        elif name not in _EMPHASIS:
            self.tag("p", {}, at)  # which ends the paragraph before it, and any HTML left open there

    def add(self, piece: Piece) -> None:
        """A template's value gets its own spelling again, as code."""
        for part, is_mask in divided([piece], [found.span() for found in _MASKS.finditer(piece.text)]):
            if not is_mask:
                super().add(part)
            elif VALUE in part.text:
                super().add(Piece(self._source[part.start : part.start + len(part.text)], part.start, code=True))

    def _code(self, kind: str, start: int, end: int) -> None:
        written = self._source[start:end]
        if kind == "Code":
            inside = written.strip("`").strip()
            self.add(Piece(inside, start + written.index(inside, len(written) - len(written.lstrip("`"))), code=True))
        else:  # a digit follows where the dollar signs are those of two prices
            self.add(Piece(written, start, code=not self._source[end : end + 1].isdigit()))

    def _inline_html(self, text: str, start: int) -> None:
        """A tag that its paragraph does not end is a placeholder, as in "give the <file>", or is spoken of."""
        bare = _BARE_TAG.fullmatch(text)
        following = self._source[start : start + _REACH].partition("\n\n")[0].partition("\n\r\n")[0] if bare else ""
        if bare and (name := bare[1].lower()) not in _LEFT_OPEN and f"</{name}" not in following.lower():
            self.add(Piece(text, start, code=True))
        else:
            self.html(text, start)

    def _html_block(self, lines: Iterator[Event], start: int) -> None:
        """Spaces stand for what is before each line, such as the marks of a quotation."""
        parts, at = [], start
        for kind, text, _, end in lines:
            if kind == "Html":
                parts.append(text.rjust(end - at))
                at = end
        self.tag("p", {}, start)
        self.html("".join(parts), start)


def _inside(name: str, events: Iterator[Event]) -> Iterator[Event]:
    """Takes the events up to the end of the element that has just started."""
    depth = 1
    for event in events:
        if event[0] in ("Start", "End") and event[1][0] == name:
            depth += 1 if event[0] == "Start" else -1
        if not depth:
            return
        yield event
