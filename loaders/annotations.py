"""The user's annotations of single words. Each has its place in one order, and a word's latest annotation holds.

On one stored sentence, a later annotation replaces an earlier one here and now. Between sentences that only have
the same letters, as in two loads, both stay in the graph, and training leaves the earlier one out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count, repeat

from graphwsd.analysis.identity import letter_ranges, letters_hash, overruled, places
from graphwsd.analysis.packing import pack
from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.errors import InputError
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import Source, all_sources, source_named
from graphwsd.graph.texts import Stored, in_blocks_of, sentences_like, stored_sentences
from graphwsd.loaders.loading import Load, loading
from graphwsd.loaders.text_writer import TextWriter


@dataclass
class _Annotated:
    """A sentence whose annotations change."""

    number: int
    sentence: Sentence
    stored: dict[Mark, bool] = field(default_factory=dict)  # whether each is stored as replaced
    marks: list[Mark] = field(default_factory=list)  # all that it is to have

    @classmethod
    def of(cls, stored: Stored) -> "_Annotated":
        marks = {mark: replaced for replaced in (False, True) for mark in stored.annotations(replaced)}
        return cls(stored.number, stored.sentence(), marks, list(marks))

    def stage(self, writer: TextWriter) -> None:
        syntax = Syntax(self.sentence)
        wanted = dict(zip(self.marks, overruled([(mark.order, mark.tokens) for mark in self.marks]), strict=True))
        for mark, replaced in sorted(self.stored.items() - wanted.items()):
            writer.remove_example(self.number, syntax, mark, replaced)
        for mark, replaced in sorted(wanted.items() - self.stored.items()):
            writer.add_example(self.number, syntax, mark, replaced)


class Annotations:
    """Puts a load's annotations after all that the graph has. Those of a `reference` source stay out of that order."""

    def __init__(self, load: Load, writer: TextWriter, reference: bool = False) -> None:
        self._load, self._writer = load, writer
        self._earlier = [
            source.name
            for source in all_sources(load.graph).values()
            if not reference
            and source.has_examples
            and source.lexicon == load.source.lexicon
            and (load.amends if source.name == load.source.name else source.by_user)
        ]
        last = load.graph.read("text/last_order", corpora=self._earlier)[0]["order"]
        self._orders = repeat(0) if reference else count(last + 1)
        self._open: dict[tuple[str, str], _Annotated] = {}  # by text and parse
        self._new: list[tuple[int, str, list[int]]] = []  # each one's hash of letters, sense and ranges of letters

    def add_block(self, sentences: list[Sentence]) -> None:
        """Running text. All the senses in one of its sentences are one annotation, so a word may have several."""
        for sentence in (sentence for sentence in sentences if sentence.marks):
            order = next(self._orders)
            sentence.marks = [mark._replace(order=order) for mark in sentence.marks]
            self._note(sentence, sentence.marks)
        self._writer.add_block(sentences)

    def add_sentences(self, sentences: list[Sentence]) -> None:
        """A table's, whose marks have orders of their own from 1. A sentence that the source has is not added again."""
        load = self._load
        if load.amends:
            alike = sentences_like(load.graph, load.source.name, set(map(letters_hash, sentences)))
            for stored in stored_sentences(load.graph, load.source.name, alike):
                self._open.setdefault((stored.text, stored.parse), _Annotated.of(stored))
        orders = {own: next(self._orders) for own in sorted({m.order for one in sentences for m in one.marks})}
        for sentence in sentences:
            if (key := (sentence.text, pack(sentence))) not in self._open:
                self._open[key] = _Annotated(self._writer.add_block([replace(sentence, marks=[])]), sentence)
            marks = [mark._replace(order=orders[mark.order]) for mark in sentence.marks]
            self._open[key].marks += marks
            self._note(sentence, marks)

    def _note(self, sentence: Sentence, marks: Iterable[Mark]) -> None:
        if set(self._earlier) - {self._load.source.name}:
            self._new += [(letters_hash(sentence), m.senses[0], letter_ranges(sentence, m.tokens)) for m in marks]

    def finish(self) -> None:
        for annotated in self._open.values():
            annotated.stage(self._writer)

    def overrules(self) -> Counter[str]:
        """For each other load, how many of its annotations held until now, and give way to another sense."""
        graph, given = self._load.graph, defaultdict[object, set[str]](set)
        for sentence_hash, key, ranges in self._new:
            for place in places(sentence_hash, ranges):
                given[place].add(key)
        hashes, earlier = {sentence_hash for sentence_hash, _, _ in self._new}, []
        for name in self._earlier if hashes else ():
            for sentence in map(Stored.sentence, stored_sentences(graph, name, sentences_like(graph, name, hashes))):
                own = letters_hash(sentence)
                earlier += [(name, m, places(own, letter_ranges(sentence, m.tokens))) for m in sentence.marks]
        past = overruled([(mark.order, covered) for _, mark, covered in earlier])
        return Counter(
            name
            for (name, mark, covered), is_past in zip(earlier, past, strict=True)
            if name != self._load.source.name and not is_past
            if any(mark.senses[0] not in given.get(place, mark.senses) for place in covered)
        )


def take_back(graph: Graph, name: str, last: int) -> Source:
    """Remove a load's latest annotations. What they replaced holds again."""
    with graph.writing():
        source = source_named(all_sources(graph), name)
        latest = graph.read("text/latest_examples", corpus=name, most=min(last, 2**62))
        if len(latest) < last:
            raise InputError(f"{name} has {len(latest):,} annotations that can be taken back, so nothing was changed.")
        with loading(graph, source, amends=True) as load:
            writer, bare = TextWriter(load), []
            for stored in stored_sentences(graph, name, {row["number"] for row in latest}):
                annotated = _Annotated.of(stored)
                annotated.marks = [mark for mark in annotated.marks if mark.order < latest[-1]["order"]]
                annotated.stage(writer)
                bare += [stored] * (not annotated.marks)
            context = stored_sentences(graph, name, in_blocks_of(graph, name, (stored.number for stored in bare)))
            sizes = Counter(stored.block for stored in context)
            writer.remove_blocks([stored for stored in bare if sizes[stored.block] == 1])  # the rest is context
            writer.finish()
    return load.source
