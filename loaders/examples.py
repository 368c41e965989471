"""Loads sense-tagged examples: CoNLL-U, evaluation XML and Senseval's samples with their keys, and tables."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from graphwsd.analysis.sentence import Sentence
from graphwsd.errors import InputError
from graphwsd.files import name_of, walk
from graphwsd.formats.answers import answered_blocks, tagged_format
from graphwsd.formats.evaluation_xml import is_key_file
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET, Source, all_sources, lexicon_named
from graphwsd.lexicon.sense_names import spellings_of
from graphwsd.loaders.annotations import Annotations
from graphwsd.loaders.example_tables import read_examples
from graphwsd.loaders.loading import Load, Problems, loading
from graphwsd.loaders.parsing import parse_blocks
from graphwsd.loaders.sense_index import SenseIndex
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.workers import Workers


def lexicon_of(sources: dict[str, Source], name: str, asked: str | None) -> str:
    """Unless another is asked for, a name keeps the lexicon that it has, and a new name takes WordNet."""
    return asked or (name in sources and sources[name].lexicon) or WORDNET


def load_examples(
    graph: Graph,
    paths: Sequence[str | Path],
    name: str,
    lexicon: str | None = None,
    append: bool = False,
    encoding: str = "utf-8",
    workers: Workers = Workers(),
) -> Source:
    files = walk(paths)
    with graph.writing():
        sources = all_sources(graph)
        base = lexicon_named(sources, lexicon_of(sources, name, lexicon))
        with loading(graph, Source(name, "examples", base.language, base.name), append) as load:
            write_examples(load, TextWriter(load), files, SenseIndex(graph, base.name), encoding, workers, append)
    return load.source


def write_examples(
    load: Load,
    writer: TextWriter,
    files: list[str],
    index: SenseIndex,
    encoding: str,
    workers: Workers,
    append: bool = False,
    reference: bool = False,
) -> None:
    """Stage the examples in `files`. Those of a `reference` source correct nothing, and keep no file's path."""
    key_files, language = [file for file in files if is_key_file(file)], load.source.base_language
    annotations, added, problems, found = Annotations(load, writer, reference), hashlib.sha256(), Problems(), 0
    for file in (file for file in files if file not in key_files):
        if tagged_format(file):
            for block, sentences in parse_blocks(answered_blocks(file, key_files, encoding), language, workers):
                found += _resolve(sentences, language, index, problems, block.file)
                if block.first:
                    writer.open_document(block.doc, block.metadata)
                added.update(repr(sentences if append else "").encode())
                annotations.add_block(sentences)
        else:
            sentences, seeds = read_examples(file, encoding, language, index, problems, workers)
            found += len(sentences) + len(seeds)
            added.update(repr([sentences, seeds] if append else "").encode())
            writer.tallies.give_seeds(seeds)
            if reference:
                writer.open_document("examples", {"genre": "dictionary"})
            else:
                writer.open_document(name_of(file), {})
            annotations.add_sentences(sentences)
    problems.check()
    if not found:
        raise InputError(
            "The input holds no example, so nothing was loaded. Senses go in a table's sense or "
            "correct_sense column, in Sense= in CoNLL-U, in Senseval's <answer>, or in a key file beside the XML."
        )
    load.source.added, overruled = added.hexdigest()[:20] if append else "", annotations.overrules()
    if append and load.old and load.old.added == load.source.added and not overruled:
        raise InputError(f"These examples were the last added to {load.source.name}, which has them already.")
    load.notes += [f"they overrule {count:,} of {other}'s" for other, count in sorted(overruled.items())]
    annotations.finish()
    writer.finish()


def _resolve(sentences: list[Sentence], language: str, index: SenseIndex, problems: Problems, file: str) -> int:
    """Give each mark its sense's own key, lemma and part of speech. Returns how many there are."""
    index.fetch(name for one in sentences for mark in one.marks for name in mark.senses)
    for sentence in sentences:
        marks, sentence.marks = sentence.marks, []
        for mark in marks:
            spellings = spellings_of(sentence, mark)
            entries = {name: index.get(name, spellings, language) for name in mark.senses}
            for entry in {entry.key: entry for entry in entries.values() if entry}.values():
                sentence.marks.append(mark._replace(lemma=entry.lemma, pos=entry.pos, senses=(entry.key,)))
            for name in (name for name, entry in entries.items() if not entry):
                problems.add(file, mark.line, index.unknown(name, mark.lemma or spellings[-1]))
    return sum(len(sentence.marks) for sentence in sentences)
