"""Vertical files, as CWB, Sketch Engine and Korp take them: a token or a tag on each line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn

from graphwsd import limits
from graphwsd.analysis.block import Block, Split
from graphwsd.errors import InputError
from graphwsd.files import name_of
from graphwsd.formats.loose_tags import attributes_in, unescaped, without_comments
from graphwsd.formats.token_text import sentences_in, split_blocks
from graphwsd.options import InputOptions

_TAG = re.compile(r"<(/?)([^\W\d][\w.:-]*+)((?:\s.*|/)?)>", re.DOTALL)
_BETWEEN_TAGS = re.compile(r"(?<=>) *+(?=<)")
_DOCUMENTS, _SENTENCES = ("doc", "text"), ("s", "sentence")
_PARAGRAPHS = {"p", "paragraph", "head", "heading", "title", "div", "chapter", "section", "item", "u", "sp", "lg"}
_NAMING = ("id", "xml:id", "text_id", "doc_id", "docid", "name", "filename", "file", "url")  # the best first
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_WORDS_IN_A_TOKEN = 5  # on a line that has no tab


@dataclass(eq=False)
class _Document:
    name: str
    metadata: dict[str, Any]
    has_glue: bool = False


@dataclass
class _Element:
    """An open <doc> or <text>, with what it takes from the one around it."""

    tag: str
    name: str
    metadata: dict[str, Any]
    line: int
    is_empty: bool = True


class _Token(NamedTuple):
    document: _Document
    stretch: tuple[int, bool]  # the line where its sentence or paragraph starts, and whether that is a sentence
    word: str  # empty in an empty document
    glued: bool = False


def read(path: str, options: InputOptions) -> Iterator[Block]:
    reader = _Reader(name_of(path), options.id_field)
    for document, tokens in groupby(reader.tokens(without_comments(path, options.encoding)), attrgetter("document")):
        yield from split_blocks(_sentences(tokens), Block(document.name, reader.file, document.metadata))


def _sentences(tokens: Iterable[_Token]) -> Iterator[Split]:
    for (_, is_sentence), stretch in groupby((token for token in tokens if token.word), attrgetter("stretch")):
        for own in [list(stretch)] if is_sentence else sentences_in(stretch):
            spaced = (" " * (not token.glued) + token.word for token in own)
            text = "".join(spaced).lstrip(" ") if own[0].document.has_glue else ""
            yield Split(0, [token.word for token in own], None, text)


class _Reader:
    def __init__(self, file: str, id_field: str | None) -> None:
        self.file, self.id_field, self.line = file, id_field, 0
        self.elements: list[_Element] = []
        self.document: _Document | None = None  # it starts with its first token
        self.names: set[str] = set()  # those that the open elements have given to documents
        self.is_empty = True
        self.stretch, self.glued = (0, False), False
        self.size = self.characters = 0  # of the stretch
        self.columns = 0  # as the first token has them

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self.file}, line {self.line}: {cause}")

    def tokens(self, lines: Iterator[tuple[int, str]]) -> Iterator[_Token]:
        for self.line, line in lines:
            text = line.strip()
            if not text:
                self.end_paragraph()
            elif text[0] == "<" and text[-1] == ">" and (tags := _tags_in(text)) is not None:
                for closes, tag, rest in tags:
                    yield from self.tag(tag.lower(), bool(closes), rest)
            elif word := unescaped(self.first_column(line, text)).strip():
                yield self.token(word)
        yield from self.close(0)
        if self.is_empty:
            yield _Token(self.begin(), self.stretch, "")

    def first_column(self, line: str, text: str) -> str:
        has_tabs = "\t" in text
        cells = text.split("\t" if has_tabs else None)
        self.columns = self.columns or len(cells)
        if line[0] == "\t" and len(cells) < self.columns:  # the word is missing, and the line is not just indented
            return ""
        if has_tabs or len(cells) in (1, self.columns) and text[0] + text[-1] != "<>":
            return cells[0]
        if self.columns > 1 or len(cells) > _WORDS_IN_A_TOKEN:
            self.refuse("expected one token, with a tab before each other column. Or choose another --input-format.")
        return text

    def token(self, word: str) -> _Token:
        document = self.document or self.begin()
        document.has_glue |= self.glued
        token, self.glued = _Token(document, self.stretch, word, self.glued), False
        self.size, self.characters = self.size + 1, self.characters * self.stretch[1] + len(word)
        if self.stretch[1] and self.size > limits.SENTENCE_TOKENS:
            self.refuse(f"the sentence has more than {limits.SENTENCE_TOKENS:,} tokens. Split it.")
        if self.characters > limits.SENTENCE_CHARACTERS:
            self.refuse(f"the sentence has more than {limits.SENTENCE_CHARACTERS:,} characters. Split it.")
        return token

    def tag(self, tag: str, closes: bool, rest: str) -> Iterator[_Token]:
        is_empty = rest.endswith("/")
        if tag == "g":
            self.glued = True
        elif tag in _SENTENCES:
            self.start_stretch(is_sentence=not closes and not is_empty)
        elif tag in _PARAGRAPHS:
            self.end_paragraph()
        elif tag in _DOCUMENTS:
            open_tags = [element.tag for element in self.elements]
            yield from self.close(open_tags.index(tag) if tag in open_tags else len(open_tags))  # an end may be missing
            if not closes:
                self.open(tag, attributes_in(rest.removesuffix("/")))
            if is_empty:
                yield from self.close(len(self.elements) - 1)

    def start_stretch(self, is_sentence: bool) -> None:
        self.stretch, self.size, self.characters = (self.line, is_sentence), 0, 0

    def end_paragraph(self) -> None:
        if not self.stretch[1]:
            self.start_stretch(is_sentence=False)

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        keys = {key.lower(): key for key, value in attributes.items() if value}
        key = next((keys[one] for one in ([self.id_field.lower()] if self.id_field else _NAMING) if one in keys), "")
        name = attributes.pop(key) if key and (self.id_field or key.lower().endswith("id")) else attributes.get(key, "")
        metadata = {key: int(value) if _WHOLE_NUMBER.fullmatch(value) else value for key, value in attributes.items()}
        for outer in self.elements:
            outer.is_empty = False
            name, metadata = name or outer.name, outer.metadata | metadata
        self.elements.append(_Element(tag, name, metadata, self.line))

    def close(self, depth: int) -> Iterator[_Token]:
        """End the document, and the elements from that depth on."""
        while len(self.elements) > depth:
            if self.elements[-1].is_empty:
                yield _Token(self.begin(), self.stretch, "")
            self.elements.pop()
        if not self.elements:
            self.names.clear()
        self.document, self.glued = None, False
        self.start_stretch(is_sentence=False)

    def begin(self) -> _Document:
        outside = _Element("", self.file * self.is_empty, {}, self.line)
        element = self.elements[-1] if self.elements else outside
        if self.id_field and self.elements and not element.name:
            self.line, found = element.line, ", ".join(element.metadata) or "none"
            self.refuse(f"<{element.tag}> has no {self.id_field} for --id-field. Its attributes are: {found}.")
        name = element.name or f"{self.file}:{element.line}"
        if name in self.names:
            name = f"{name}:{self.line}"
        elif self.elements and name == self.elements[0].name:
            self.names.add(name)
        self.document, self.is_empty, element.is_empty = _Document(name, element.metadata), False, False
        return self.document


def _tags_in(text: str) -> list[tuple[str, ...]] | None:
    """None if the line is a token, such as <3> or a tag's spelling with columns after it."""
    if text.startswith(("<?", "<!")) and "\t" not in text:
        return []
    for parts in (_BETWEEN_TAGS.split(text), [text]):
        tags = [found.groups() for part in parts if (found := _TAG.fullmatch(part)) and ">\t" not in part]
        if len(tags) == len(parts):
            return tags
    return None
