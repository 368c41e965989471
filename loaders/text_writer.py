"""Writes sentences, and the collocations, examples and seeds that they hold."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import orjson

from graphwsd.database.graph import Graph
from graphwsd.database.journal import Change
from graphwsd.database.texts import stored_seeds, stored_sentences
from graphwsd.loaders.loading import Load, refuse_orphans
from graphwsd.loaders.occurrences import Occurrences, Row, occurrence
from graphwsd.text.collocations import Headword, Syntax, is_argument, slot_id, slot_name
from graphwsd.text.packing import pack
from graphwsd.text.seeds import Seed, seeds_of
from graphwsd.text.sentence import Sentence

_SENTENCES = 2000  # a batch
_OWN_FIELDS = ("corpus", "number", "name", "words")


def log_dice(together: int, one: int, other: int) -> float:
    """Rychlý's association score. It is 14 for words that only occur together."""
    return 14 + math.log2(2 * together / (one + other))


def clear_text(graph: Graph, change: Change, name: str, keep_sentences: bool = False) -> None:
    labels = ["Seed"] if keep_sentences else ["Seed", "Sentence", "Document"]
    refuse_orphans(name, graph.read("sources/links_to_text", name=name, labels=labels))
    change.run("text/delete_sense_counts", corpus=name, lexicon=None, lemmas=None)
    change.run("density/delete", corpus=name, lexicon=None)
    for part in ("seeds", "fills") if keep_sentences else ("seeds", "fills", "sentences", "documents"):
        change.run(f"text/delete_{part}", corpus=name)


class TextWriter:
    def __init__(self, load: Load, append: bool = False) -> None:
        self._change, self._source = load.change, load.source
        self._where = {"corpus": load.source.name, "language": load.source.language}
        self._examples = Occurrences(load.change, "HAS_EXAMPLE", load.source.name, load.source.lexicon or "")
        self._fills: Counter[tuple[Headword, str, Headword]] = Counter()
        self._seen_in: defaultdict[tuple[Headword, str, Headword], list[int]] = defaultdict(list)  # documents
        self._seeds: Counter[Seed] = Counter()
        self._given: set[Seed] = set()
        self._documents: list[dict[str, Any]] = []
        self._sentences: list[tuple[int, int, int, int, str, str, int]] = []
        self._occurrences: list[Row] = []
        if load.old:
            clear_text(load.graph, load.change, load.old.name, keep_sentences=append)
        if load.old and append:
            for stored in stored_sentences(load.graph, load.old.name):
                for row in self._count(stored.sentence(), stored.document_number):
                    self._examples.count(row)
            self.add_seeds(seed for seed, _, given in stored_seeds(load.graph, load.old.name) if given)
            self._source.documents, self._source.blocks = load.old.documents, load.old.blocks
            load.change.content.update(load.old.digest.encode())

    def open_document(self, name: str, metadata: Mapping[str, Any]) -> None:
        fields = {
            f"document_{field}" if field in _OWN_FIELDS else field: _storable(value)
            for field, value in metadata.items()
            if field and value is not None
        }
        own = {"corpus": self._source.name, "number": self._source.documents, "name": name, "words": 0}
        self._documents.append(fields | own)
        self._source.documents += 1

    def add_block(self, sentences: Iterable[Sentence]) -> None:
        """Sentences of the open document that are each other's context. Marks must have lemma and pos."""
        source = self._source
        for sentence in sentences:
            place = (source.documents - 1, source.sentences, source.blocks, sentence.start)
            self._sentences.append((*place, sentence.text, pack(sentence), _length(sentence)))
            self._occurrences += self._count(sentence, source.documents - 1)
        source.blocks += 1
        if len(self._sentences) + len(self._documents) >= _SENTENCES:
            self._flush()

    def add_seeds(self, seeds: Iterable[Seed]) -> None:
        """Seeds that come with no sentence."""
        self._given.update(seeds)

    def _count(self, sentence: Sentence, document: int) -> list[Row]:
        source, syntax = self._source, Syntax(sentence)
        words: list[Any] = syntax.headwords
        for a, relation, b in syntax.collocations:
            self._fills[words[a], relation, words[b]] += 1
            self._seen_in[words[a], relation, words[b]].append(document)
        rows = []
        for mark in sentence.marks if source.has_examples else ():
            properties = occurrence(syntax, mark.tokens, mark.pos, source.name, source.language)
            rows += [(key, source.sentences, properties) for key in mark.senses]
            self._seeds.update(seeds_of(syntax, mark))
        source.sentences += 1
        source.words += _length(sentence)
        return rows

    def _flush(self) -> None:
        self._change.write("text/write_documents", self._documents)
        self._change.write("text/write_sentences", self._sentences, _SENTENCES, **self._where)
        self._examples.write(self._occurrences)
        self._documents, self._sentences, self._occurrences = [], [], []

    def finish(self) -> None:
        self._flush()
        self._seeds.update(self._given)
        for seed, count in self._seeds.items():
            if seed.kind == "pattern":  # a seed's pattern is in the tank too
                self._fills.setdefault((Headword(seed.lemma, "v"), seed.relation, Headword(seed.text, "n")), count)
        self._write_collocations()
        seeds = (
            (
                seed.key,
                seed.text if seed.kind == "pattern" else "",
                {
                    "kind": seed.kind,
                    "relation": seed.relation or None,
                    "text": seed.text,
                    "count": count,
                    "given": seed in self._given,
                    "source": self._source.name,
                },
            )
            for seed, count in sorted(self._seeds.items())
        )
        self._change.write("text/write_seeds", seeds, lexicon=self._source.lexicon, **self._where)
        self._source.seeds, self._source.examples = len(self._seeds), self._examples.finish()

    def _write_collocations(self) -> None:
        language, change = self._source.language, self._change
        slots: Counter[tuple[Headword, str]] = Counter()
        fillers: Counter[tuple[str, Headword]] = Counter()
        for (anchor, relation, filler), count in self._fills.items():
            slots[anchor, relation] += count
            fillers[relation, filler] += count
        lemmas = {anchor for anchor, _ in slots} | {filler for _, filler in fillers}
        change.write("text/write_lemmas", sorted(lemmas), **self._where)
        named = (
            (
                slot_id(language, anchor, relation),
                relation,
                slot_name(relation, anchor.form),
                *anchor,
                anchor.pos == "v" and is_argument(relation),
            )
            for anchor, relation in sorted(slots)
        )
        change.write("text/write_slots", named, **self._where)
        fills = (
            (
                slot_id(language, anchor, relation),
                *filler,
                count,
                round(log_dice(count, slots[anchor, relation], fillers[relation, filler]), 3),
                self._seen_in.get((anchor, relation, filler), []),
            )
            for (anchor, relation, filler), count in sorted(self._fills.items())
        )
        change.write("text/write_fills", fills, **self._where)


def _length(sentence: Sentence) -> int:
    return sum(tag not in ("PUNCT", "SPACE") for tag in sentence.upos)


def _storable(value: Any) -> Any:
    """Neo4j's properties hold 64-bit numbers, texts and lists of texts. Anything else is kept as JSON."""
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return str(value)
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    return orjson.dumps(value).decode()
