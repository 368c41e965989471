"""The unified evaluation framework (Raganato et al., 2017): its XML, and the key files that hold its answers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from graphwsd import limits
from graphwsd.analysis.block import BLOCK_WORDS, Block, Split
from graphwsd.analysis.sentence import CONTENT_POS, Mark
from graphwsd.analysis.typography import detokenise
from graphwsd.errors import InputError
from graphwsd.files import ending_of, name_of, read_chunks, read_lines
from graphwsd.options import InputOptions
from graphwsd.records import TaggedSentence

_POS = CONTENT_POS | {"N": "n", "V": "v", "A": "a", "S": "a", "J": "a", "R": "r", "": ""}
_BETWEEN_WORDS = re.compile(r"\s+|(?<=[^\W_])_(?=[^\W_])")
_PARENT = {"text": "", "sentence": "text", "wf": "sentence", "instance": "sentence"}


def read(path: str, options: InputOptions) -> Iterator[Block]:
    """Each <text> is a document, and its <instance> elements are the only targets."""
    reader = _Reader(name_of(path))
    for chunk in read_chunks(path, options.encoding):
        yield from reader.feed(chunk)
    yield from reader.feed("")


class _Reader:
    """Turns the XML parser's events into blocks, holding one block at a time."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.xml = expat.ParserCreate()
        self.xml.StartElementHandler = self.open
        self.xml.EndElementHandler = self.close
        self.xml.CharacterDataHandler = self.characters
        self.xml.EntityDeclHandler = self.xml.SkippedEntityHandler = self.entity
        self.inside = [""]  # for each open element, the nearest one that this format defines
        self.block: Block | None = None
        self.ready: list[Block] = []
        self.start = 0  # of the next sentence in its document
        self.unfinished = 0  # characters fed since a sentence or text last ended
        self.tokens: list[str] = []
        self.marks: list[Mark] = []
        self.word = ""
        self.attributes: dict[str, str] = {}

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self.file}, line {self.xml.CurrentLineNumber}: {cause}") from None

    def feed(self, chunk: str) -> list[Block]:
        """The blocks that this chunk completes. An empty chunk ends the file."""
        if not chunk and not self.unfinished and not self.block:
            return [Block(self.file, self.file)]
        self.unfinished += len(chunk)
        try:
            self.xml.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            self.refuse(f"not well-formed XML ({expat.ErrorString(error.code)}). Mend the markup there.")
        if self.unfinished > limits.SENTENCE_CHARACTERS:
            self.refuse(f"no <sentence> ends within {limits.SENTENCE_CHARACTERS:,} characters. Split it.")
        if not chunk and not self.block:
            self.refuse("no <text> element. Only evaluation XML is read: save other XML as plain text.")
        ready, self.ready = self.ready, []
        return ready

    def entity(self, *_: object) -> None:
        self.refuse("XML entities of a file's own are not read. Write the characters themselves.")

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.inside) > limits.XML_DEPTH:
            self.refuse(f"elements are nested more than {limits.XML_DEPTH} deep. Flatten them.")
        if tag in _PARENT and _PARENT[tag] != self.inside[-1]:
            self.refuse(f"<{tag}> is out of place. Nest <text>, then <sentence>, then <wf> and <instance>.")
        self.inside.append(tag if tag in _PARENT else self.inside[-1])
        if tag == "text":
            doc = attributes.pop("id", "") or f"{self.file}:{self.xml.CurrentLineNumber}"
            self.block, self.start = Block(doc, self.file, attributes), 0
        elif tag in ("wf", "instance"):
            self.word, self.attributes = "", attributes

    def characters(self, data: str) -> None:
        if self.inside[-1] in ("wf", "instance"):
            self.word += data
        elif self.inside[-1] and data.strip():
            self.refuse("words outside <wf> and <instance>. Mark each word, or save the file as plain text.")

    def close(self, tag: str) -> None:
        self.inside.pop()
        if tag in ("wf", "instance"):
            self.close_word(tag == "instance")
        elif tag in _PARENT and self.block:
            self.unfinished = 0
            if tag == "text":
                self.ready.append(self.block)
            elif self.tokens:
                if self.block.size >= BLOCK_WORDS:
                    self.ready.append(self.block)
                    self.block = self.block.following()
                self.block.split.append(Split(self.start, self.tokens, self.marks))
                self.block.size += len(self.tokens)
                self.start += len(detokenise(self.tokens)[0]) + 1
                self.tokens, self.marks = [], []

    def close_word(self, is_target: bool) -> None:
        lemma, first = self.attributes.get("lemma", ""), len(self.tokens)
        self.tokens += filter(None, _BETWEEN_WORDS.split(self.word.strip() or lemma))
        if len(self.tokens) > limits.SENTENCE_TOKENS:
            self.refuse(f"the sentence has more than {limits.SENTENCE_TOKENS:,} tokens. Split it.")
        if is_target:
            name, pos = self.attributes.get("id", ""), _POS.get(self.attributes.get("pos", "").upper())
            if len(name.split()) != 1 or first == len(self.tokens):
                self.refuse("an <instance> needs a word, and an id without spaces.")
            if pos is None:
                self.refuse("the pos of an <instance> must be NOUN, VERB, ADJ or ADV.")
            tokens, lemma = tuple(range(first, len(self.tokens))), "_".join(lemma.lower().split())
            self.marks.append(Mark(tokens, lemma, pos, id=name.strip(), line=self.xml.CurrentLineNumber))


def is_key_file(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith((".key", ".key.txt"))


def keys_for(file: str, named: Sequence[str], encoding: str) -> dict[str, tuple[str, ...]]:
    """The senses by instance id: from NAME.gold.key.txt for NAME.data.xml, or from the one file named."""
    if ending_of(file) != ".xml":
        return {}
    stem = Path(file).name.removesuffix(".gz").removesuffix(".xml").removesuffix(".data")
    endings = [f"{ending}{packed}" for ending in (".gold.key.txt", ".key.txt", ".key") for packed in ("", ".gz")]
    usual = [stem + ending for ending in endings]
    beside = [Path(file).with_name(name) for name in usual]
    choices: list[str | Path] = [
        *(key_file for key_file in named if len(named) == 1 or Path(key_file).name in usual),
        *(path for path in beside if path.is_file()),
    ]
    if not choices:
        raise InputError(f"{file} needs its answers. Name their file too, or put it at {beside[0]}.")
    return read_keys(choices[0], encoding)


def key_spellings(key: str) -> list[str]:
    """A key as written, then as WordNet 3.0 has it: some tools write %3 for a satellite's %5."""
    return [key, re.sub(r"%3(:\d\d:\d\d:[^:]+:\d\d)$", r"%5\1", key.lower()) if "%" in key else key]


def read_keys(path: str | Path, encoding: str = "utf-8") -> dict[str, tuple[str, ...]]:
    """The senses of each instance, from lines of `INSTANCE_ID SENSE_KEY...`."""
    keys: dict[str, tuple[str, ...]] = {}
    for number, line in read_lines(path, encoding):
        fields = line.split()
        if len(fields) == 1:
            raise InputError(f"{name_of(path)}, line {number}: expected an instance id, then its sense keys.")
        if fields:
            keys[fields[0]] = tuple(dict.fromkeys([*keys.get(fields[0], ()), *fields[1:]]))
    return keys


def render_keys(tagged: list[TaggedSentence], first: bool) -> str:
    """A word that came with no instance id is named by its document and offset."""
    return "".join(
        f"{word.id or '_'.join(one.doc.split()) + ':' + str(word.spans[0][0])} {word.sense}\n"
        for one in tagged
        for word in one.words
        if word.sense is not None
    )
