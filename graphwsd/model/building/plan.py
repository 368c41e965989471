"""Compiles one lexicon's pieces from the graph. Each piece names its inputs, and is built only if they changed."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby

import numpy as np

from graphwsd.analysis.identity import overruled, places
from graphwsd.analysis.readings import compile_entries
from graphwsd.analysis.seeds import Seed, seeds_of
from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays, Strings, strings
from graphwsd.cues.analogy import compile_seeds
from graphwsd.cues.collocations import compile_collocations
from graphwsd.cues.counts import compile_counts
from graphwsd.cues.topic import compile_definition_topics, compile_example_topics
from graphwsd.encoder.onnx_graph import WIDTH
from graphwsd.encoder.vectors import compile_definition_vectors, compile_example_vectors, compile_spread
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import DEFAULT_SOURCES, WORDNET, Source, drawn_on
from graphwsd.graph.texts import stored_seeds, stored_sentences
from graphwsd.lexicon.lexicon import Lexicon, compile_lexicon
from graphwsd.model.building.encoding import encoder_piece, example_vectors, gloss_vectors
from graphwsd.model.building.generalizing import generalize, read_fills, slots_of
from graphwsd.model.examples import Examples, extract
from graphwsd.model.folder import Piece, Workshop
from graphwsd.model.memory import annotations, compile_memory
from graphwsd.model.opened import DEFAULT_TANK, EXAMPLES
from graphwsd.model.tank import compile_tank
from graphwsd.model.weights import read_weights
from graphwsd.progress import bar
from graphwsd.workers import Workers, in_background

REVISION = 2  # of how the user's examples are compiled. Raising it rebuilds all that rests on them


def identify(sources: Sequence[Source]) -> list[tuple[str, str]]:
    return [(source.name, source.digest) for source in sources]


class Compiler:
    def __init__(self, graph: Graph, shop: Workshop, sources: dict[str, Source], name: str, workers: Workers):
        self.graph, self.shop, self.sources, self.name, self._workers = graph, shop, sources, name, workers
        own = [source for source in sources.values() if source.lexicon == name]
        own.sort(key=lambda source: source.name not in DEFAULT_SOURCES)
        self.inventories = [source for source in own if source.has_senses]
        self.examples = [source for source in own if source.has_examples]
        self.defaults = [source for source in self.examples if source.name in DEFAULT_SOURCES]
        self.users = self.examples[len(self.defaults) :]
        self.language = sources[name].language
        self._encoder = encoder_piece(shop, tuned=True) if self.language == "en" else None
        self._vectors = in_background(self._encode_examples)  # the longest job, so it starts first

        def build() -> Arrays:
            rows = (
                [dict(row.items()) for row in graph.stream(f"lexicon/{part}", lexicon=name)]
                for part in ("senses", "synsets")
            )
            return compile_lexicon(name, *rows)

        self._lexicon = shop.piece("lexicon", identify(self.inventories), build)
        self.lexicon = Lexicon(self._lexicon, name, self.language)

    @cached_property
    def methods(self) -> list[str]:
        """Those that can serve the lexicon, the best first."""
        defined = np.diff(self._lexicon["definitions.at"]) > 1
        can = {
            "combined": self._encoder and defined.mean() >= 0.5,
            "density": len(self._lexicon["hypernyms"]),
        }
        return [method for method in ("combined", "maxent", "density", "analogy", "first") if can.get(method, True)]

    def tagged(self, source: Source) -> Iterator[tuple[str, int, Sentence]]:
        """Each sentence that has examples, with its document and block."""
        stored = bar(f"reading {source.name}", "sentences", stored_sentences(self.graph, source.name), source.sentences)
        return ((one.document, one.block, one.sentence()) for one in stored if one.marks)

    def _of_source(self, role: str, source: Source, build: Callable[[], Arrays], *inputs: object) -> Piece:
        """A reload of the lexicon may move a key to another lemma, so the user's sources depend on it."""
        rests_on = [REVISION, identify(self.inventories)] if source in self.users else None
        return self.shop.piece(role, [identify([source]), rests_on, *inputs], build)

    def _encode_examples(self) -> list[Piece]:
        def build(encoder: Piece, source: Source) -> Arrays:
            sentences = (sentence for _, _, sentence in self.tagged(source))
            return example_vectors(self.shop.folder / encoder.name, sentences, self._workers, source in self.defaults)

        encoder = self._encoder
        return [
            self._of_source("encoded", s, partial(build, encoder, s), encoder.name) for s in self.examples if encoder
        ]

    @cached_property
    def extracts(self) -> list[tuple[str, Piece]]:
        return [(s.name, self._of_source("examples", s, lambda s=s: extract(self.tagged(s)))) for s in self.examples]  # type: ignore[misc]

    @cached_property
    def holds(self) -> np.ndarray:
        """For each example of all sources, whether it is the user's last word on its occurrence."""
        users = annotations(self.extracts[len(self.defaults) :])
        past = overruled([(order, places(sentence, letters)) for order, sentence, letters, _ in users])
        return ~np.concatenate([np.zeros(self.first_of_users, bool), np.array(past, bool)])

    @property
    def first_of_users(self) -> int:
        """The number of the user's first example."""
        return sum(len(arrays["key"]) for _, arrays in self.extracts[: len(self.defaults)])

    def holds_in(self, source: Source) -> np.ndarray:
        ends = np.cumsum([len(arrays["key"]) for _, arrays in self.extracts])
        return np.split(self.holds, ends)[self.examples.index(source)]

    def judged(self, source: Source) -> Iterator[tuple[int, Sentence, list[Mark]]]:
        """Each block and sentence of `tagged` with only the marks that hold, and the marks that are overruled."""
        holds = iter(self.holds_in(source).tolist())
        for _, block, sentence in self.tagged(source):
            marks = [(mark, next(holds)) for mark in sentence.marks]
            sentence.marks = [mark for mark, held in marks if held]
            yield block, sentence, [mark for mark, held in marks if not held]

    @cached_property
    def _overruled_seeds(self) -> Counter[tuple[str, Seed]]:
        return Counter(
            (source.name, seed)
            for source in self.users
            if not self.holds_in(source).all()
            for _, sentence, marks in self.judged(source)
            for mark in marks
            for seed in seeds_of(Syntax(sentence), mark)
        )

    def fills(self, sources: Sequence[Source]) -> list[Piece]:
        return [self.shop.piece("fills", identify([s]), partial(read_fills, self.graph, s.name)) for s in sources]

    def density(self, sources: Sequence[Source]) -> Piece:
        fills = self.fills(sources)
        inputs = [self._lexicon.name, identify(sources)]
        return self.shop.piece("density", inputs, lambda: generalize(self.graph, self.lexicon, fills))

    def default_density(self) -> Piece:
        return self.density(self.defaults if self.name == WORDNET else drawn_on(self.sources, self.name))

    def tank(self, domain: str | None = None) -> Piece:
        return self._tank(drawn_on(self.sources, self.name, domain))

    def _tank(self, sources: Sequence[Source]) -> Piece:
        fills = self.fills(sources)
        return self.shop.piece("tank", identify(sources), lambda: compile_tank(row[:2] for row in slots_of(fills)))

    def _seed_rows(self, source: Source) -> Arrays:
        rows = stored_seeds(self.graph, source.name)
        numbers = np.array([(count, given) for _, count, given in rows], np.int64).reshape(-1, 2)
        return {"numbers": numbers, **strings("fields", (field for seed, _, _ in rows for field in seed))}

    @cached_property
    def seeds(self) -> list[Piece]:
        return [self._of_source("seed-rows", source, partial(self._seed_rows, source)) for source in self.examples]

    def seeds_of(self, source: Source) -> Iterator[tuple[Seed, int, bool]]:
        arrays = self.seeds[self.examples.index(source)]
        fields = Strings(arrays, "fields").all()
        seeds = map(Seed, *(fields[at :: len(Seed._fields)] for at in range(len(Seed._fields))))
        return zip(seeds, *arrays["numbers"].T.tolist(), strict=True)

    @cached_property
    def _fixed(self) -> dict[str, Piece]:
        """The pieces that no example's sense changes."""
        shop, lexicon, named = self.shop, self.lexicon, self._lexicon.name
        pieces = {
            "lexicon": self._lexicon,
            "definition-topics": shop.piece("definition-topics", named, lambda: compile_definition_topics(lexicon)),
            "density": self.default_density(),
            "tank": self.tank(),
            **{EXAMPLES + name: arrays for name, arrays in self.extracts},
        }
        if self.name == WORDNET:
            pieces[DEFAULT_TANK] = self._tank(self.defaults)
        if self._encoder and "combined" in self.methods:
            owned = zip(Strings(self._lexicon, "sources").all(), Strings(self._lexicon, "glosses").all(), strict=True)
            glosses = [[gloss for _, gloss in own] for _, own in groupby(owned, lambda item: item[0])]
            frozen = [gloss_vectors(shop, own, self._workers)["vectors"] for own in glosses]
            pieces["encoder"] = self._encoder
            pieces["definitions"] = shop.piece(
                "definitions",
                [named, self._encoder.name],
                lambda: compile_definition_vectors(lexicon, np.concatenate(frozen), read_weights("encoder")),
            )
        return pieces

    def pieces(self) -> dict[str, Piece]:
        fixed, inputs = self._fixed, [REVISION, self._lexicon.name, self._encoder and self._encoder.name]
        learned = {
            role: self.shop.piece(role, [inputs, identify(self.defaults if role == "spread" else self.examples)], build)
            for role, build in self._from_examples(self.holds, Counter()).items()
        }
        return fixed | learned

    def pieces_without(
        self, held_out: Container[tuple[str, int]], seeds: Counter[tuple[str, Seed]]
    ) -> dict[str, Arrays]:
        """The same in memory, as if some blocks of some sources, and the seeds in them, had not been loaded."""
        kept = [(name, block) not in held_out for name, arrays in self.extracts for block in arrays["block"].tolist()]
        return {
            **self._fixed,
            **{role: build() for role, build in self._from_examples(self.holds & kept, seeds).items()},
        }

    def _from_examples(self, kept: np.ndarray, held_out: Counter[tuple[str, Seed]]) -> dict[str, Callable[[], Arrays]]:
        lexicon, known = self.lexicon, len(self.defaults)
        examples = Examples(lexicon, self.extracts, kept)
        senses, users = examples.senses, ~examples.of(*DEFAULT_SOURCES)
        general = ~users if self.defaults else users  # so that an example for WordNet changes no other word's cues

        def seeds() -> Iterator[tuple[Seed, int, bool, bool]]:
            less = held_out + self._overruled_seeds
            for source in self.examples:
                name, own = source.name, source in self.users
                for seed, count, given in self.seeds_of(source):
                    yield seed, count - (less[name, seed] if less else 0), given, own

        def counts() -> Arrays:
            stated = [lexicon.sense_ids[seed.key] for s in self.users for seed, _, given in self.seeds_of(s) if given]
            return compile_counts(lexicon, senses, examples.of(WORDNET), stated)

        def vectors() -> np.ndarray:
            parts = [np.zeros((0, WIDTH), np.int8), *(piece["vectors"] for piece in self._vectors())]
            return np.concatenate(parts)[examples.numbers]

        builders: dict[str, Callable[[], Arrays]] = {
            "counts": counts,
            "entries": lambda: compile_entries(lexicon, senses, examples.values("passed")[1]),
            "collocations": lambda: compile_collocations(lexicon, senses, *examples.values("features")),
            "example-topics": lambda: compile_example_topics(lexicon, senses, general, *examples.values("stems", True)),
            "seeds": lambda: compile_seeds(lexicon, seeds()),
            "memory": lambda: compile_memory(lexicon, self.extracts[known:], self.first_of_users, self.holds),
        }
        if "combined" in self.methods:
            topics = self._fixed["definitions"]["topics"]
            builders["spread"] = lambda: compile_spread(lexicon, topics, senses[~users], vectors()[~users])
            builders["example-vectors"] = lambda: compile_example_vectors(
                lexicon, senses, examples.numbers, vectors(), users
            )
        return builders

    def finish(self) -> list[Piece]:
        """The pieces that only the next training needs. The workshop drops those that nobody asked for."""
        return [*self._vectors(), *self.seeds]
