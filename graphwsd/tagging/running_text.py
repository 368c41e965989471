"""Spells a gold file's documents as a person would type them, and keeps track of where each instance is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.analysis.typography import detokenise
from graphwsd.tagging.evaluation import GoldBlock

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")
_NEW_PARAGRAPH = re.compile(r"^#\s*newpar\b", re.MULTILINE)


class Instance(NamedTuple):
    """A word that has gold senses."""

    doc: str
    sentence: Sentence
    mark: Mark


class RunningText(NamedTuple):
    """A document. Its sentences have the gold file's tokens and marks, and say where those are in `text`."""

    doc: str
    text: str
    sentences: list[Sentence]


def running_texts(blocks: Iterable[GoldBlock]) -> Iterator[RunningText]:
    documents: list[tuple[str, list[Sentence]]] = []
    for block, sentences in blocks:
        if block.first:
            documents.append((block.doc, []))
        documents[-1][1].extend(sentences)
    return (_running_text(*document) for document in documents)


def _running_text(doc: str, sentences: Sequence[Sentence]) -> RunningText:
    text, placed, quoting = "", [], False
    for sentence in sentences:
        if text:
            text += "\n\n" if _NEW_PARAGRAPH.search(sentence.conllu) else " "
        tokens = [sentence.text[start:end] for start, end in sentence.spans]
        if not sentence.conllu or sentence.text.split() == tokens:  # the file has no spacing of its own
            tokens, quoting = _typed(tokens, quoting)
            spelled, spans = detokenise(tokens)
            sentence = replace(sentence, text=spelled.translate(_STRAIGHT), spans=spans)
        placed.append(replace(sentence, start=len(text)))
        text += sentence.text
    return RunningText(doc, text, placed)


def _typed(tokens: Sequence[str], quoting: bool) -> tuple[list[str], bool]:
    """Tokens with real brackets, and with curly quotes, which show the side that they cling to.

    `quoting` says that an earlier sentence left a quotation open. Its new value is returned too.
    """
    typed, in_single_quotes = [], False
    for at, token in enumerate(tokens):
        if token in ('"', "``", "''"):  # some corpora close with the mark that they open with
            quoting = token != "''" and at < len(tokens) - 1 and (at == 0 or not quoting)
            token = "“" if quoting else "”"
        elif token in ("'", "`"):
            is_possessive = token == "'" and at > 0 and tokens[at - 1].endswith("s")
            in_single_quotes = not (in_single_quotes or is_possessive)
            token = "‘" if in_single_quotes else "’"
        typed.append(_BRACKETS.get(token, token))
    return typed, quoting
