"""Pieces of a marked-up file's text, held until the reader knows which of them are prose."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from graphwsd.formats.prose import Prose

_ENTITY = re.compile(r"&(?:#[0-9]{1,32}|#[xX][0-9A-Fa-f]{1,32}|[A-Za-z][A-Za-z0-9]{1,31});?")
_IN_URL = r"""[^\s<>"“”«»()\[\]]"""
_ADDRESS = re.compile(
    rf"""(?<![\w+.-])(?:
           (?:[a-z][a-z0-9+-]*+://|www\.(?=\w)|mailto:(?=\w))
           (?:{_IN_URL}|\({_IN_URL}{{0,200}}+\)){{1,4000}}(?<![.,;:!?'’])
         | [\w+.-]++@[\w-]++(?:\.[\w-]++)++)""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGN_OF_ADDRESS = re.compile(r"://|@|www\.|WWW\.")


class Piece(NamedTuple):
    """What `Prose.add` takes."""

    text: str
    start: int
    end: int | None = None  # only where the file spells the text otherwise
    code: bool = False

    def part(self, start: int, end: int) -> "Piece":
        return Piece(self.text[start:end], self.start + (start if self.end is None else 0), self.end, self.code)


def joined(pieces: Iterable[Piece]) -> str:
    return "".join([piece.text for piece in pieces])


def unescaped(text: str, start: int, code: bool = False) -> Iterator[Piece]:
    """Text that stands at `start`, with a piece of its own for each entity."""
    at = 0
    for entity in _ENTITY.finditer(text):
        if (meant := html.unescape(entity[0])) != entity[0]:
            if at < entity.start():
                yield Piece(text[at : entity.start()], start + at, None, code)
            yield Piece(meant, start + entity.start(), start + entity.end(), code)
            at = entity.end()
    if at < len(text):
        yield Piece(text[at:], start + at, None, code)


def divided(pieces: Iterable[Piece], spans: Iterable[tuple[int, int]]) -> Iterator[tuple[Piece, bool]]:
    """The pieces, cut at the edges of ordered spans of their joined text, each with whether it is inside a span."""
    edges = (edge for span in spans for edge in span)
    edge, inside, at = next(edges, None), False, 0
    for piece in pieces:
        done, size = 0, len(piece.text)
        while edge is not None and edge < at + size:
            if edge - at > done:
                yield piece.part(done, edge - at), inside
            done, edge, inside = edge - at, next(edges, None), not inside
        yield piece.part(done, size) if done else piece, inside
        at += size


def with_code(pieces: list[Piece], pattern: re.Pattern[str], sign: re.Pattern[str]) -> list[Piece]:
    """The same text, with what `pattern` matches as code. `sign` is a quick test of whether it can match at all."""
    if not sign.search(text := joined(pieces)):
        return pieces
    spans = (found.span() for found in pattern.finditer(text))
    return [piece._replace(code=True) if inside else piece for piece, inside in divided(pieces, spans)]


def with_addresses(pieces: list[Piece]) -> list[Piece]:
    """The same text, with its URLs and e-mail addresses as code."""
    return with_code(pieces, _ADDRESS, _SIGN_OF_ADDRESS)


def add_pieces(prose: Prose, pieces: Iterable[Piece]) -> None:
    for text, start, end, code in pieces:
        prose.add(text, start, end, code=code)
