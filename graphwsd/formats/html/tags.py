"""HTML cut into tags and text, each with its place. Of the HTML parsers, only the standard library's gives places."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import islice
from typing import NamedTuple

from graphwsd import limits
from graphwsd.errors import InputError

# What these hold is not HTML, so only their own end tag ends them.
RAW = frozenset(["script", "style", "title", "textarea", "iframe", "noembed", "xmp"])
_CHUNK = 1 << 18
_USED = re.compile("class|id|role|style|hidden|aria-hidden|href|rel|lang|xml:lang|name|property|content|title")
_TAG = re.compile("<[A-Za-z]")
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|\S*+))?""")
_MARKUP = re.compile("<[A-Za-z/!?]")
_PARAGRAPH = re.compile(r"<(?:p|div|body|h[1-6]|li)[\s>]", re.IGNORECASE)


class Tag(NamedTuple):
    """A start tag, an end tag if `attributes` is None, or text if there is no name. Only text has a length."""

    start: int
    end: int
    name: str = ""
    attributes: dict[str, str] | None = None


def tags(text: str, file: str) -> Iterator[Tag]:
    """Comments and declarations are passed over. `<a/>` gives a start tag and an end tag, as in XHTML."""
    parser, fed = _Parser(text), 0
    while fed < len(text):
        size = max(_CHUNK, fed - parser.place())  # what is unfinished is scanned again, so the chunks grow with it
        if not parser.cdata_elem:
            _check_unfinished_tag(text, parser.place(), fed, file)
        try:
            parser.feed(text[fed : fed + size])
        except ValueError:
            raise InputError(f"{file}: a character's number has thousands of digits. Remove it.") from None
        fed += size
        yield from parser.take()
    # `close` would take quadratic time on what is left: some text, or one piece of markup that never ends.
    rest = parser.place()
    if parser.cdata_elem or _MARKUP.match(text, rest):
        _check_nothing_is_lost(text, parser.last_tag if parser.cdata_elem else rest, file)
        parser.reach(rest, is_text=False)
    else:
        parser.reach(rest, is_text=True)
    parser.reach(len(text), is_text=False)
    yield from parser.take()


class _Parser(HTMLParser):
    CDATA_CONTENT_ELEMENTS = tuple(RAW)  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        super().__init__()
        self.last_tag = 0  # where the latest start tag is
        self._text, self._found = text, list[Tag]()
        self._line, self._line_start = 1, 0
        self._text_start: int | None = None  # of the run of text that is being read

    def take(self) -> list[Tag]:
        found, self._found = self._found, []
        return found

    def place(self) -> int:
        line, column = self.getpos()
        for _ in range(line - self._line):
            self._line_start = self._text.index("\n", self._line_start) + 1
        self._line = line
        return self._line_start + column

    def reach(self, at: int, is_text: bool) -> int:
        """The parser says only where things start. So a run of text ends where markup follows."""
        if is_text and self._text_start is None:
            self._text_start = at
        elif not is_text and self._text_start is not None:
            self._found.append(Tag(self._text_start, at))
            self._text_start = None
        return at

    def handle_data(self, data: str) -> None:
        self.reach(self.place(), is_text=True)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.last_tag = at = self.reach(self.place(), is_text=False)
        used = {name: value or "" for name, value in reversed(attrs) if _USED.fullmatch(name)}
        self._found.append(Tag(at, at, tag, used))

    def handle_endtag(self, tag: str) -> None:
        at = self.reach(self.place(), is_text=False)
        self._found.append(Tag(at, at, tag))

    def handle_comment(self, data: str) -> None:
        self.reach(self.place(), is_text=False)

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_comment(self, i: int, report: bool = True) -> int:
        is_empty = self.rawdata.startswith(("<!-->", "<!--->"), i)
        return self.parse_bogus_comment(i) if is_empty else super().parse_comment(i, report)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """As browsers do, take `<![word]>` for a comment. Older Pythons raise an error."""
        return self.parse_bogus_comment(i)


def _check_unfinished_tag(text: str, start: int, end: int, file: str) -> None:
    """The parser takes about a kilobyte for each attribute."""
    attributes = _ATTRIBUTE.finditer(text, start, end) if _TAG.match(text, start) else iter(())
    if any(islice(attributes, limits.HTML_ATTRIBUTES, None)):
        raise InputError(f"{file}: a tag has more than {limits.HTML_ATTRIBUTES:,} attributes. Close it with >.")


def _check_nothing_is_lost(text: str, start: int, file: str) -> None:
    """A page may break off inside a script or a comment. But one that lacks its end must not swallow paragraphs."""
    if _PARAGRAPH.search(text, start):
        opening = " ".join(text[start : start + 30].split())
        raise InputError(f"{file}: what begins with {opening!r} is never closed, and hides the rest. Close it.")
