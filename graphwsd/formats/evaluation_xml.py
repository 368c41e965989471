"""The unified evaluation framework (Raganato et al., 2017): its XML, and the key files that hold its answers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from graphwsd import limits
from graphwsd.analysis.block import BLOCK_WORDS, Block, Split
from graphwsd.analysis.sentence import CONTENT_POS, Mark
from graphwsd.analysis.typography import detokenise
from graphwsd.errors import InputError
from graphwsd.files import name_of, read_lines
from graphwsd.formats.xml_events import CLOSE, OPEN, XmlEvents
from graphwsd.options import InputOptions
from graphwsd.records import TaggedSentence

_POS = CONTENT_POS | {"N": "n", "V": "v", "A": "a", "S": "a", "J": "a", "R": "r", "": ""}
_BETWEEN_WORDS = re.compile(r"\s+|(?<=[^\W_])_(?=[^\W_])")
_PARENT = {"text": "", "sentence": "text", "wf": "sentence", "instance": "sentence"}
_OTHER_XML = "For other XML, give --input-format tei, vertical, senseval or html."


def read(path: str, options: InputOptions) -> Iterator[Block]:
    """Each <text> is a document, and its <instance> elements are the only targets."""
    return _Reader(XmlEvents(path, options.encoding, limits.XML_DEPTH)).blocks()


class _Reader:
    """Turns the XML parser's events into blocks, holding one block at a time."""

    def __init__(self, xml: XmlEvents) -> None:
        self.xml, self.file = xml, xml.file
        self.inside = [""]  # for each open element, the nearest one that this format defines
        self.block: Block | None = None
        self.ready: list[Block] = []
        self.start = 0  # of the next sentence in its document
        self.finished = 0  # the characters read when a sentence or text last ended
        self.tokens: list[str] = []
        self.marks: list[Mark] = []
        self.word = ""
        self.attributes: dict[str, str] = {}

    def blocks(self) -> Iterator[Block]:
        for kind, value, attributes in self.xml:
            if self.xml.characters - self.finished > limits.SENTENCE_CHARACTERS:
                self.xml.refuse(f"no <sentence> ends within {limits.SENTENCE_CHARACTERS:,} characters. Split it.")
            if kind == OPEN:
                self.open(value, attributes)
            elif kind == CLOSE:
                self.close(value)
                yield from self.ready
                self.ready.clear()
            else:
                self.characters(value)
        if not self.xml.characters:
            yield Block(self.file, self.file)
        elif not self.block:
            self.xml.refuse(f"no <text> element, so this is not evaluation XML. {_OTHER_XML}")

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _PARENT and _PARENT[tag] != self.inside[-1]:
            self.xml.refuse(f"<{tag}> is out of place. Nest <text>, <sentence>, then <wf> and <instance>. {_OTHER_XML}")
        self.inside.append(tag if tag in _PARENT else self.inside[-1])
        if tag == "text":
            doc = attributes.pop("id", "") or f"{self.file}:{self.xml.line}"
            self.block, self.start = Block(doc, self.file, attributes), 0
        elif tag in ("wf", "instance"):
            self.word, self.attributes = "", attributes

    def characters(self, data: str) -> None:
        if self.inside[-1] in ("wf", "instance"):
            self.word += data
        elif self.inside[-1] and data.strip():
            self.xml.refuse(f"words outside <wf> and <instance>. Mark each word. {_OTHER_XML}")

    def close(self, tag: str) -> None:
        self.inside.pop()
        if tag in ("wf", "instance"):
            self.close_word(tag == "instance")
        elif tag in _PARENT and self.block:
            self.finished = self.xml.characters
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
            self.xml.refuse(f"the sentence has more than {limits.SENTENCE_TOKENS:,} tokens. Split it.")
        if is_target:
            name, pos = self.attributes.get("id", ""), _POS.get(self.attributes.get("pos", "").upper())
            if len(name.split()) != 1 or first == len(self.tokens):
                self.xml.refuse("an <instance> needs a word, and an id without spaces.")
            if pos is None:
                self.xml.refuse("the pos of an <instance> must be NOUN, VERB, ADJ or ADV.")
            tokens, lemma = tuple(range(first, len(self.tokens))), "_".join(lemma.lower().split())
            self.marks.append(Mark(tokens, lemma, pos, id=name.strip(), line=self.xml.line))


def is_key_file(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith((".key", ".key.txt"))


def key_file_for(file: str, named: Sequence[str]) -> str | Path | None:
    """The one file named, or else one whose name goes with the XML's, such as NAME.gold.key.txt for NAME.data.xml."""
    usual = _usual_key_names(file)
    choices: list[str | Path] = [
        *(key_file for key_file in named if len(named) == 1 or Path(key_file).name in usual),
        *(path for name in usual if (path := Path(file).with_name(name)).is_file()),
    ]
    return next(iter(choices), None)


def _usual_key_names(file: str) -> list[str]:
    stem = Path(file).name.removesuffix(".gz").removesuffix(".xml").removesuffix(".pos").removesuffix(".data")
    return [f"{stem}{ending}{packed}" for ending in (".gold.key.txt", ".key.txt", ".key") for packed in ("", ".gz")]


def keys_for(file: str, named: Sequence[str], encoding: str) -> dict[str, tuple[str, ...]]:
    """The senses of evaluation XML, by instance id."""
    if not (key_file := key_file_for(file, named)):
        beside = Path(file).with_name(_usual_key_names(file)[0])
        raise InputError(f"{file} needs its answers. Name their file too, or put it at {beside}.")
    return read_keys(key_file, encoding)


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
