"""Writes documents and sentences, and the examples in them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from graphwsd.analysis.identity import letters_hash
from graphwsd.analysis.packing import pack
from graphwsd.analysis.seeds import seeds_of
from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.graph.clearing import clear_text
from graphwsd.graph.texts import Stored
from graphwsd.loaders.loading import Load, refuse_orphans
from graphwsd.loaders.metadata import as_properties
from graphwsd.loaders.occurrences import Occurrence, Occurrences, occurrence
from graphwsd.loaders.tallies import Tallies

_SENTENCES = 2000  # a batch
_HELD = 4_000_000  # characters of metadata that are held in memory before they are staged


class TextWriter:
    """What it is given replaces the source's text or, if the load amends, is added to that."""

    def __init__(self, load: Load) -> None:
        self._load, self._change, self._source = load, load.change, load.source
        self._where = {"corpus": load.source.name, "lexicon": load.source.lexicon or ""}
        self.tallies = Tallies(load)
        self._counts = Occurrences(load.change, **self._where)
        self._documents: list[dict[str, Any]] = []
        self._held = 0
        self._sentences: list[tuple[object, ...]] = []
        self._examples: defaultdict[str, list[Occurrence]] = defaultdict(list)  # by type of relationship
        self._withdrawn: list[tuple[object, ...]] = []
        self._number = self._block = 0  # of the next sentence and block
        if load.amends:
            self._number, self._block, _ = self._end()
        elif load.old:
            labels = ["Seed", "Sentence", "Document"]
            refuse_orphans(load.old.name, load.graph.read("sources/links_to_text", name=load.old.name, labels=labels))
            clear_text(load.graph, load.change, load.old.name)

    def _end(self, without: Iterable[int] = ()) -> list[int]:
        """The numbers that follow those of the last stored sentence, its block and its document."""
        last = self._load.graph.read("text/last_sentence", without=list(without), **self._where)
        return [number + 1 for number in last[0].values()] if last else [0, 0, 0]

    def open_document(self, name: str, metadata: Mapping[str, Any]) -> None:
        own = {"corpus": self._source.name, "number": self._source.documents, "name": name, "words": 0}
        self._documents.append(as_properties(name, metadata) | own)
        self._held += len(str(self._documents[-1]))
        self._source.documents += 1

    def add_block(self, sentences: Iterable[Sentence]) -> int:
        """Sentences of the open document that are each other's context. Gives the number of the first.

        Marks must have lemma and pos.
        """
        source, first, document = self._source, self._number, self._source.documents - 1
        for sentence in sentences:
            syntax, words = Syntax(sentence), _length(sentence)
            place = (document, self._number, self._block, sentence.start)
            self._sentences.append((*place, sentence.text, pack(sentence), words, letters_hash(sentence)))
            self.tallies.add_sentence(syntax, document)
            for mark in sentence.marks if source.has_examples else ():
                self.add_example(self._number, syntax, mark)
            self._number += 1
            source.sentences += 1
            source.words += words
        self._block += 1
        source.blocks += 1
        if len(self._sentences) + len(self._documents) >= _SENTENCES or self._held > _HELD:
            self._flush()
        return first

    def remove_blocks(self, blocks: list[Stored]) -> None:
        """Stored blocks of one sentence each, whose examples are removed already. Empty last documents go too."""
        source, numbers = self._source, [stored.number for stored in blocks]
        lengths = []
        for stored in blocks:
            self.tallies.remove_sentence(syntax := Syntax(stored.sentence()), stored.document_number)
            lengths.append((stored.document_number, _length(syntax.sentence)))
        source.sentences -= len(blocks)
        source.blocks -= len(blocks)
        source.words -= sum(words for _, words in lengths)
        source.documents = self._end(numbers)[2]
        self._change.write("text/subtract_words", lengths, **self._where)
        self._change.write("remove/sentences", numbers, **self._where)
        self._change.run("remove/documents", first=source.documents, **self._where)

    def add_example(self, number: int, syntax: Syntax, mark: Mark, replaced: bool = False) -> None:
        """One that a later annotation has `replaced` is kept for when that is taken back, and counts for nothing."""
        rows = self._rows(number, syntax, mark)
        self._examples["HAD_EXAMPLE" if replaced else "HAS_EXAMPLE"] += rows
        if not replaced:
            self._count(rows, syntax, mark, 1)

    def remove_example(self, number: int, syntax: Syntax, mark: Mark, replaced: bool) -> None:
        self._withdrawn += [(number, mark.order, mark.tokens, key) for key in mark.senses]
        if not replaced:
            self._count(self._rows(number, syntax, mark), syntax, mark, -1)

    def _rows(self, number: int, syntax: Syntax, mark: Mark) -> list[Occurrence]:
        properties = occurrence(syntax, mark.tokens, mark.pos, self._source.name, self._source.base_language)
        if mark.order:
            properties["annotationOrder"] = mark.order
        return [(key, number, properties) for key in mark.senses]

    def _count(self, rows: list[Occurrence], syntax: Syntax, mark: Mark, sign: int) -> None:
        for row in rows:
            self._counts.count(row, sign)
        self.tallies.count_seeds(seeds_of(syntax, mark), sign)
        self._source.examples += sign * len(rows)

    def _flush(self) -> None:
        self._change.write("text/write_documents", self._documents)
        self._change.write("text/write_sentences", self._sentences, _SENTENCES, **self._where)
        self._change.write("remove/examples", self._withdrawn, **self._where)
        for kind, rows in self._examples.items():
            self._change.write("text/write_occurrences", rows, type=kind, **self._where)
        for staged in (self._documents, self._sentences, self._withdrawn, self._examples):
            staged.clear()
        self._held = 0

    def finish(self) -> None:
        self._flush()
        if self._load.amends:
            self._counts.reopen(self._load.graph)
        self.tallies.write()
        self._counts.finish()


def _length(sentence: Sentence) -> int:
    return sum(tag not in ("PUNCT", "SPACE") for tag in sentence.upos)
