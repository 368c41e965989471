"""HTML cut into tags and text, each with its place.

lxml gives no places. `html.parser` takes quadratic time on unfinished tags, and raises on `<![word]>`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphwsd.errors import InputError
from graphwsd.formats.pieces import joined, unescaped

# What these hold is not HTML, so only their own end tag ends them.
RAW = frozenset(["script", "style", "title", "textarea", "iframe", "noembed", "xmp"])
_RAW_ENDS = {name: re.compile(rf"</{name}(?=[\s/>])", re.IGNORECASE) for name in RAW}
# Whatever has begun is matched, if need be to the end of the text. So nothing is scanned twice.
_MARKUP = re.compile(
    r"""<(?: (?P<slash>/?) (?P<name>[A-Za-z][^\s/>]*+) (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+) >?
           | !--(?:-?>|.*?--!?>|(?P<unclosed>.*))
           | [!?/][^>]*+>? )""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s/=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_SELF_CLOSING = re.compile(r"""(?:^|[\s"'])/$""")
_USED = re.compile("class|id|role|style|hidden|aria-hidden|href|rel|lang|xml:lang|name|property|content|title")
_PARAGRAPH = re.compile(r"<(?:p|div|body|h[1-6]|li)[\s>]", re.IGNORECASE)


class Tag(NamedTuple):
    """A start tag, an end tag if `attributes` is None, or text if there is no name."""

    start: int
    end: int
    name: str = ""
    attributes: dict[str, str] | None = None


def tags(text: str, file: str) -> Iterator[Tag]:
    """Comments and declarations are passed over. `<a/>` gives a start tag and an end tag, as in XHTML."""
    at = 0
    while found := _MARKUP.search(text, at):
        if at < found.start():
            yield Tag(at, found.start())
        start, at = found.span()
        name, written = (found["name"] or "").lower(), found["attributes"]
        if found["unclosed"]:
            _check_nothing_is_lost(text, start, file)
        elif found["slash"]:
            yield Tag(start, at, name)
        elif name:
            yield Tag(start, at, name, _attributes(written) if written else {})
            if _SELF_CLOSING.search(written[-2:]):
                yield Tag(at, at, name)
            elif name in RAW:
                if not (end := _RAW_ENDS[name].search(text, at)):
                    _check_nothing_is_lost(text, start, file)
                yield Tag(at, at := end.start() if end else len(text))
    if at < len(text):
        yield Tag(at, len(text))


def _attributes(written: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for found in _ATTRIBUTE.finditer(written):
        if _USED.fullmatch(name := found[1].lower()):
            value = found[2] or found[3] or found[4] or ""
            attributes.setdefault(name, joined(unescaped(value, 0)) if "&" in value else value)
    return attributes


def _check_nothing_is_lost(text: str, start: int, file: str) -> None:
    """A page may break off inside a script or a comment. But one that lacks its end must not swallow paragraphs."""
    if _PARAGRAPH.search(text, start):
        opening = " ".join(text[start : start + 30].split())
        raise InputError(f"{file}: what begins with {opening!r} is never closed, and hides the rest. Close it.")
