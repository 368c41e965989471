"""An XML file as a stream of tags and text. Nothing is fetched, and no entity can make the file much larger."""

import re
from collections.abc import Iterator
from html.entities import html5
from itertools import chain
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.files import name_of, read_chunks

OPEN, CLOSE, TEXT, ENTITY = "open", "close", "text", "entity"
_NOT_TEXT = re.compile(r"<|&(?!#|amp;|lt;|gt;|quot;|apos;)")
_NO_ATTRIBUTES: dict[str, str] = {}


class Event(NamedTuple):
    kind: str
    value: str  # a tag without its prefix, text, or the name of an entity whose text is elsewhere
    attributes: dict[str, str] = _NO_ATTRIBUTES


class XmlEvents:
    """With `entities`, a file may use HTML's named characters, and declare short plain ones of its own."""

    def __init__(self, path: str, encoding: str, depth: int, entities: bool = False) -> None:
        self.file = name_of(path)
        self.line = 1  # of the latest event
        self.characters = 0  # read so far
        self._chunks, self._most, self._depth = read_chunks(path, encoding), depth, 0
        self._blank_lines = 0  # at the top, where XML allows none
        self._found: list[tuple[int, Event]] = []
        self._unfinished = 0  # characters read since a tag, a comment or some text last ended
        self._xml = xml = expat.ParserCreate()
        xml.buffer_text = xml.specified_attributes = True
        xml.StartElementHandler, xml.EndElementHandler = self._open, self._close
        xml.CharacterDataHandler = lambda text: self._add(Event(TEXT, text))
        xml.CommentHandler = lambda _: self._add(Event(TEXT, ""))
        if entities:
            xml.UseForeignDTD(True)  # which is not read, but makes an undeclared entity no error
            xml.EntityDeclHandler, xml.SkippedEntityHandler = self._declared, self._undeclared
            xml.ExternalEntityRefHandler = self._external
        else:
            xml.EntityDeclHandler = xml.SkippedEntityHandler = self._refuse_entity

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self.file}, line {self.line}: {cause}") from None

    def __iter__(self) -> Iterator[Event]:
        """A blank file has no events."""
        held: list[str] = []
        size = 0
        for chunk in chain(self._chunks, [""]):
            if not self.characters and not chunk.strip():
                self._blank_lines += 1
                continue
            held.append(chunk if self.characters else chunk.lstrip())
            self.characters += len(chunk)
            size += len(chunk)
            if size >= self._unfinished or not chunk:  # the parser reads unfinished markup from its start each time
                self._parse("".join(held), is_last=not chunk)
                found, self._found, held, size = self._found, [], [], 0
                for self.line, event in found:
                    yield event

    def _parse(self, text: str, is_last: bool) -> None:
        try:
            self._xml.Parse(text, is_last)
        except expat.ExpatError as error:
            self._stop(f"not well-formed XML ({expat.ErrorString(error.code)}). Mend the markup there.")
        self._unfinished = 0 if self._found else self._unfinished + len(text)
        if self._unfinished > limits.SENTENCE_CHARACTERS:
            self._stop(f"a tag or a comment has more than {limits.SENTENCE_CHARACTERS:,} characters. Shorten it.")

    def _stop(self, cause: str) -> NoReturn:
        self.line = self._xml.CurrentLineNumber + self._blank_lines
        self.refuse(cause)

    def _add(self, event: Event) -> None:
        line = self._xml.CurrentLineNumber - event.value.lstrip().count("\n")  # text is reported at its end
        self._found.append((line + self._blank_lines, event))

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > self._most:
            self._stop(f"elements are nested more than {self._most} deep. Flatten them.")
        self._add(Event(OPEN, tag.rpartition(":")[2], attributes))

    def _close(self, tag: str) -> None:
        self._depth -= 1
        self._add(Event(CLOSE, tag.rpartition(":")[2]))

    def _refuse_entity(self, *_: object) -> None:
        self._stop("XML entities of a file's own are not read. Write the characters themselves.")

    def _declared(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value and not is_parameter and (len(value) > limits.ENTITY_CHARACTERS or _NOT_TEXT.search(value)):
            self._stop(
                f"&{name}; stands for markup, other entities or more than {limits.ENTITY_CHARACTERS} characters. "
                "Write its text in its place, as `xmllint --noent --dropdtd` does."
            )

    def _undeclared(self, name: str, is_parameter: bool) -> None:
        if not is_parameter:
            self._add(Event(TEXT, html5[f"{name};"]) if f"{name};" in html5 else Event(ENTITY, name))

    def _external(self, name: str | None, *_: object) -> int:
        self._add(Event(ENTITY, (name or "").rpartition("\f")[2]))
        return 1  # go on without it


def content(events: Iterator[Event]) -> Iterator[Event]:
    """The rest of the element that has just opened, with its closing tag."""
    depth = 1
    for event in events:
        yield event
        if not (depth := depth + (event.kind == OPEN) - (event.kind == CLOSE)):
            return
