"""Senseval's lexical samples. The files in use are seldom well-formed XML, so only the format's own tags count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, NoReturn

from graphwsd import limits
from graphwsd.analysis.block import Block, Split
from graphwsd.analysis.sentence import Mark
from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.files import name_of
from graphwsd.formats.loose_tags import attributes_in, unescaped, without_comments
from graphwsd.formats.token_text import sentences_in, split_blocks
from graphwsd.options import InputOptions

_MARKUP = re.compile(
    r"<(?P<closes>/?)(?P<tag>[A-Za-z][\w.:-]*+)(?P<rest>(?:[\s=][^<>]*+)?/?)>"
    r"|<!\[CDATA\[|\]\]>|<[!?][^<>]*+>"
    r"|<(?:[@~^]|&\w++(?: [^<>]*+)?|\[[^<>\s]*+)>"  # typesetting codes in the Hector and Brown corpora
    r"|<\{?(?P<text>&\w++;|(?<=\{)[^<>{}]++)\}?>"
)
_UNFINISHED_TAG = re.compile(r"<(?:lexelt|instance|answer|head|sat|wf)(?:\s[^<>]*+)?$")
_LINES_IN_A_TAG = 20
_CLITIC = r"['’](?:s|re|ve|ll|d|m)\b"
_WORD = r"\w[\w\xad\u0300-\u036f]*+"  # with soft hyphens and separate accents
_TOKEN = re.compile(
    rf"-[LR][RSC]B-|(?:[^\W\d_]\.){{2,}}|n['’]t\b|{_CLITIC}|\w+?(?=n['’]t\b)"
    rf"|{_WORD}(?:(?:[-./&]|(?<=\d)[,:](?=\d)|(?!{_CLITIC})['’]){_WORD})*+|(\S)\1*",
    re.IGNORECASE,
)
_ITEM = re.compile(r"(.+?)(?:[.-]([nvajr]))+", re.IGNORECASE)  # art.n, hard-a
_PHRASE = re.compile(r"(\w+[_-][\w-]+)\.\d.*")  # a satellite's id, such as call_for.018:0


class _Token(NamedTuple):
    word: str
    role: str  # "head", "sat" or none
    glued: bool = False


@dataclass
class _Instance:
    line: int
    metadata: dict[str, str]
    senses: list[str] = field(default_factory=list)
    stretches: list[list[_Token]] = field(default_factory=lambda: [[]])  # no sentence runs from one to the next
    head: dict[str, str] | None = None  # its attributes
    size: int = 0  # in characters


def lemma_and_pos(item: str) -> tuple[str, str]:
    """Of a <lexelt>'s item. The part of speech may be empty."""
    found = _ITEM.fullmatch(item[:200])
    return (entry_form(found[1]), found[2].lower().replace("j", "a")) if found else (entry_form(item), "")


def answers_among(labels: list[str]) -> tuple[str, ...]:
    """Without P, which marks a proper name, and U, which marks a use that fits no sense."""
    return tuple(dict.fromkeys(label for label in labels if label not in ("P", "U")))


def read(path: str, options: InputOptions) -> Iterator[Block]:
    """Each <instance> is a document, and its <head> is the only target."""
    reader, found, has_text = _Reader(name_of(path)), False, False
    for reader.line, line in _whole_tags(without_comments(path, options.encoding)):
        has_text = has_text or not line.isspace()
        for block in reader.feed(line):
            found = True
            yield block
    if reader.instance:
        reader.refuse("the file ends inside an <instance>. Copy it again, or close that.")
    if has_text and not found:
        reader.refuse("no <instance> element, so this is no lexical sample. Choose another --input-format.")
    if not found:
        yield Block(reader.file, reader.file)


def _whole_tags(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Lines, joined where a tag runs over their ends."""
    for number, line in lines:
        for _, more in islice(lines, _LINES_IN_A_TAG) if _UNFINISHED_TAG.search(line) else ():
            line += more
            if not _UNFINISHED_TAG.search(line):
                break
        yield number, line


class _Reader:
    def __init__(self, file: str) -> None:
        self.file, self.line, self.item = file, 0, ""
        self.instance: _Instance | None = None
        self.in_context = self.in_token = False
        self.role = ""

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self.file}, line {self.line}: {cause}")

    def feed(self, line: str) -> Iterator[Block]:
        at = 0
        for found in chain(_MARKUP.finditer(line), [None]):
            tag = (found and found["tag"] or "").lower()
            is_tagging = bool(found and tag == "p" and found["rest"].startswith("="))  # as in: line <p="NN"/>
            self.add(line[at : found.start() if found else len(line)], self.in_token or is_tagging)
            if not found:
                return
            at = found.end()
            if found["text"]:
                self.add(found["text"], is_split=True)
            elif tag == "instance" and found["closes"] and self.instance:
                yield from self.blocks(self.instance)
                self.instance, self.in_context = None, False
            elif tag and not is_tagging:
                self.tag(tag, bool(found["closes"]), found["rest"])

    def add(self, text: str, is_split: bool) -> None:
        if not (self.instance and self.in_context):
            return
        self.instance.size += len(text) or 1  # so that tags alone count too
        if self.instance.size > limits.SENTENCE_CHARACTERS:
            self.refuse(f"the <context> has more than {limits.SENTENCE_CHARACTERS:,} characters. Shorten it.")
        text = unescaped(text)
        if self.role and len(text) < 200:
            text = text.replace("_", " ")
        words = text.split() if is_split else [token[0] for token in _TOKEN.finditer(text)]
        self.instance.stretches[-1] += [_Token(word, self.role) for word in words]

    def tag(self, tag: str, closes: bool, rest: str) -> None:
        instance, opens = self.instance, not closes and not rest.endswith("/")
        attributes = attributes_in(rest.removesuffix("/")) if tag != "wf" else {}
        if tag == "lexelt":
            self.item = attributes.get("item", "")
        elif tag == "instance" and not closes:
            if instance:
                self.refuse("an <instance> starts inside another. Close the one before it.")
            self.instance = _Instance(self.line, {"lexelt": self.item} | attributes)
            self.role, self.in_token = "", False
        elif not instance:
            if tag == "context" and opens:
                self.refuse("<context> is out of place. Put it in an <instance>.")
        elif tag == "answer":
            instance.senses += attributes.get("senseid", "").split()
        elif tag == "context":
            self.in_context = opens
        elif tag == "wf":
            self.in_token = opens
        elif tag == "head":
            self.role = "head" if opens and instance.head is None else ""  # a few instances mark the word twice
            instance.head = attributes if self.role else instance.head
        elif tag == "sat":
            self.role = "sat" if opens else ""
        elif tag in ("s", "p") and not self.role:
            instance.stretches.append([])

    def blocks(self, instance: _Instance) -> Iterator[Block]:
        name = "_".join(instance.metadata.pop("id", "").split()) or f"{self.file}:{instance.line}"
        lemma, pos = lemma_and_pos(self.item)
        if phrase := _PHRASE.fullmatch((instance.head or {}).get("sats", "")[:200]):
            lemma = entry_form(phrase[1])
        senses = answers_among(instance.senses)
        sentences, has_head = [], False
        for own in chain.from_iterable(map(sentences_in, instance.stretches)):
            marks = []
            if not has_head and (has_head := any(token.role == "head" for token in own)):
                tokens = tuple(at for at, token in enumerate(own) if token.role)
                is_known = phrase or (pos and all(token.role != "sat" for token in own))
                marks = [Mark(tokens, lemma if is_known else "", pos, senses, name, instance.line)]
            sentences.append(Split(0, [token.word for token in own], marks))
        if not has_head:
            self.line = instance.line
            self.refuse("the <instance> has no <head> word in a <context>. Mark the word to tag.")
        return split_blocks(sentences, Block(name, self.file, instance.metadata))
