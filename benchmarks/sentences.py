"""Parsed and gold sentences, in the plain form that the peers' probes read."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import Row
from graphwsd.analysis.sentence import CONTENT_POS, Sentence
from graphwsd.formats.registry import read_blocks


def parsed(file: Path) -> Iterator[Sentence]:
    return (given.sentence(block.file) for block in read_blocks([file]) for given in block.parsed)


def for_timing(file: Path) -> Iterator[Row]:
    """Each content word of the CoNLL-U is a target: its token, lemma and part of speech."""
    for sentence in parsed(file):
        targets = [
            (at, sentence.lemmas[at], CONTENT_POS[tag]) for at, tag in enumerate(sentence.upos) if tag in CONTENT_POS
        ]
        yield {"text": sentence.text, "tokens": sentence.words, "targets": targets}


def for_scoring(file: Path) -> Iterator[Row]:
    """Each instance of the evaluation XML is a target, under its id."""
    for block in read_blocks([file]):
        for _, tokens, marks in block.split:
            targets = [(mark.id, mark.lemma, mark.pos) for mark in marks]
            yield {"text": " ".join(tokens), "tokens": tokens, "targets": targets}
