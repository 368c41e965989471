"""Loads untagged text, with its metadata."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from graphwsd.analysis.block import Block
from graphwsd.analysis.foreign import LanguageCheck
from graphwsd.errors import InputError
from graphwsd.formats.fields import typed
from graphwsd.formats.tables import read_table
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import Source
from graphwsd.lexicon.info import language_tag
from graphwsd.loaders.loading import Problems, loading
from graphwsd.loaders.parsing import parse_blocks
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.workers import Workers

Metadata = dict[str, dict[str, Any]]


def load_corpus(
    graph: Graph,
    blocks: Iterable[Block],
    name: str,
    language: str | None = None,
    metadata: Metadata | None = None,
    workers: Workers = Workers(),
) -> Source:
    """With no `language` the corpus is English, and text that clearly is not stays out."""
    if language is None:
        blocks = _only_english(blocks)
    with loading(graph, Source(name, "corpus", language_tag(language or "en"))) as load:
        writer, described = TextWriter(load), 0
        for block, sentences in parse_blocks(blocks, load.source.base_language, workers):
            if block.first:
                fields = _row_for(block.doc, metadata or {})
                described += fields is not None
                writer.open_document(block.doc, block.metadata | (fields or {}))
            writer.add_block(sentences)
        writer.finish()
        if not load.source.sentences:
            raise InputError("The input holds no text, so nothing was loaded. Check the paths.")
        if metadata is not None and not described:
            raise InputError(
                f"No row of the metadata names a document, such as {block.doc!r}. Nothing was loaded. "
                "Put file names or record ids in its doc column."
            )
        if metadata is not None and described < load.source.documents:
            load.notes.append(f"documents with no row of metadata: {load.source.documents - described:,}")
    return load.source


def _only_english(blocks: Iterable[Block]) -> Iterator[Block]:
    check = LanguageCheck("so it is left out. Load it with --language {}, or give --language en to keep it.")
    foreign, opened, kept = "", False, False
    for block in check.marked(blocks):
        foreign, opened = block.foreign or foreign, opened and not block.first
        if not block.foreign:
            block.first, opened, kept = not opened, True, kept or bool(block.text.strip() or block.size)
            yield block
    if foreign and not kept:
        raise InputError(f"The input holds no English, so nothing was loaded. Give --language {foreign}.")


def read_metadata(path: str | Path, encoding: str = "utf-8") -> Metadata:
    """Each document's fields. Headers are put in lower case, and numbers become numbers."""
    columns = {"doc": ["document", "file", "filename", "path", "id", "name"]}
    found: Metadata = {}
    problems = Problems()
    for line, row in read_table(path, columns=columns, required=["doc"], encoding=encoding, keep_others=True):
        [(heading, times)] = Counter(map(str.lower, row)).most_common(1)
        if times > 1:
            raise InputError(f"{path}: two columns are headed {heading!r}, but for capitals. Rename one.")
        doc = row.pop("doc").replace("\\", "/")
        if not doc or doc in found:
            problems.add(str(path), line, f"{doc!r} has a row already" if doc else "the doc cell is empty")
        found[doc] = {field.lower(): typed(cell) for field, cell in row.items() if cell}
    problems.check()
    return found


def _row_for(doc: str, metadata: Metadata) -> dict[str, Any] | None:
    """A row may name a file by any tail of its path, with or without its ending."""
    parts = doc.replace("\\", "/").split("/")
    for tail in ("/".join(parts[at:]) for at in range(len(parts))):
        for name in (tail, tail.removesuffix(".gz"), tail.removesuffix(".gz").rpartition(".")[0]):
            if name in metadata:
                return metadata[name]
    return None
