"""Attributes, entities and comments in files that look like XML and do not keep its rules."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from graphwsd.errors import InputError
from graphwsd.files import encodable, name_of, read_lines

_ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});")
_COMMENT = re.compile(r"<!--(?!\t)(?:.*?(-->)|.*)", re.DOTALL)  # before a tab, <!-- is a vertical file's token
_NAME = r"[\w.:-]{1,200}+"
# A value ends at the quote that the next attribute or the tag's end follows, so it may hold quotes of its own.
_ATTRIBUTE = re.compile(
    rf"""(?<![\w.:-])({_NAME})\s*+=\s*+(?:(["'])(.*?)(?:\2(?=\s*+(?:{_NAME}\s*+=|/?$))|$)|(\S*))""", re.DOTALL
)


def without_comments(path: str, encoding: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, but for those that hold only a comment."""
    opened = 0  # the line of a comment that has not ended
    for number, line in read_lines(path, encoding):
        if opened or "<!--" in line:
            line = f"<!-- {line}" if opened else line
            ends = _COMMENT.findall(line)
            opened = 0 if all(ends) else (opened if len(ends) == 1 else 0) or number
            if not (line := _COMMENT.sub("", line)).strip():
                continue
        yield number, line
    if opened:
        raise InputError(f"{name_of(path)}, line {opened}: this comment never ends. Close it with -->.")


def unescaped(text: str) -> str:
    """The text with a character for each whole, known entity. Any other & is text, as in AT&T."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return encodable(html.unescape(entity[0])) if entity[1][0] == "#" else html5.get(f"{entity[1]};", entity[0])


def attributes_in(text: str) -> dict[str, str]:
    """From what stands between a tag's name and its closing bracket."""
    return {name: unescaped(quoted or bare).strip() for name, _, quoted, bare in _ATTRIBUTE.findall(text.strip())}
