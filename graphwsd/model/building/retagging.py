"""Tags the user's corpora with the default method, and stores every occurrence in the graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from graphwsd.analysis.block import batches
from graphwsd.analysis.sentence import Sentence
from graphwsd.arrays import Arrays
from graphwsd.graph.clearing import clear_counts, senses_in
from graphwsd.graph.journal import Change
from graphwsd.graph.sources import Source
from graphwsd.graph.texts import Stored, in_blocks_of, sentence_numbers, stored_sentences
from graphwsd.loaders.occurrences import Occurrence, Occurrences, occurrence
from graphwsd.model.building.stale_tags import StaleTags
from graphwsd.model.folder import ModelFile
from graphwsd.model.manifest import ModelInfo, stamp
from graphwsd.model.steps import Build
from graphwsd.options import Options
from graphwsd.progress import bar
from graphwsd.tagging.config import EngineConfig
from graphwsd.tagging.engine import shared_engine
from graphwsd.tagging.no_sense import NO_SENSE

StoredBlock = list[tuple[Stored, bool]]  # each sentence, and whether it may hold a word to tag
Weighed = dict[int, set[int]]  # by sentence, the entries whose examples had a say in how its words were read
NoSense = tuple[int, str, str, dict[str, Any]]  # the sentence, entry and properties of a use that no sense fits
PART = 25_000  # sentences whose vectors share a file, and are in memory together


class Tagged(NamedTuple):
    rows: list[Occurrence]
    expected: dict[str, float]  # each sense's summed probability
    weighed: Weighed
    no_sense: list[NoSense]
    vectors: list[Arrays]  # of all the words, if none are kept yet


class CorpusTagger:
    def __init__(self, build: Build, model: ModelInfo, corpus: Source) -> None:
        self._build, self._graph, self._corpus = build, build["graph"], corpus
        self._where = {"corpus": corpus.name, "lexicon": model.lexicon.name}
        self.config = EngineConfig.of_model(build.folder.path, model, Options(lexicon=model.lexicon.name))

    def tag(self, change: Change) -> None:
        """Stage the tags of all words."""
        graph, name = self._graph, self._corpus.name
        clear_counts(change, name, senses_in(graph, **self._where), tags=True)
        change.upkeep("remove/weighed", numbers := sentence_numbers(graph, name), **self._where)
        change.upkeep("remove/no_sense", numbers, forms=None, **self._where)
        self._stage_tags(change, ((stored, True) for stored in stored_sentences(graph, name)), None)

    def retag(self, change: Change, stale: StaleTags) -> None:
        """Stage the tags of some lemmas. Only the blocks that hold them are read."""
        graph, name = self._graph, self._corpus.name
        clear_counts(change, name, ((key, self._where["lexicon"]) for key in stale.keys), tags=True)
        change.upkeep("remove/weighed", sorted(stale.weighed), **self._where)
        change.upkeep("remove/no_sense", sorted(stale.no_sense), forms=sorted(stale.forms), **self._where)
        self._stage_weighed(change, stale.weighed)
        sentences = stored_sentences(graph, name, in_blocks_of(graph, name, stale.sentences))
        self._stage_tags(change, ((stored, stored.number in stale.sentences) for stored in sentences), stale.forms)

    def keep_vectors(self) -> None:
        """Ask for each file of the corpus's vectors, since `train` deletes the files that nothing asked for."""
        for part in range(self._corpus.sentences // PART + 1):
            self._build.folder.find("contexts", self._vectors_stamp(part))

    def _vectors_stamp(self, part: int) -> str:
        files = [self.config.model.files.get(name) for name in ("encoder", "readings")]
        return stamp(self._corpus.digest, self._where["lexicon"], files, PART, part)

    def _stage_weighed(self, change: Change, weighed: Weighed) -> None:
        lemmas = self._build["lexicon"].lemmas
        rows = ((number, *lemmas[entry].rsplit(" ", 1)) for number, own in weighed.items() for entry in sorted(own))
        change.write("training/write_weighed", rows, **self._where, language=self._corpus.base_language)

    def _stage_tags(
        self, change: Change, sentences: Iterable[tuple[Stored, bool]], forms: frozenset[str] | None
    ) -> None:
        occurrences, folder, name = Occurrences(change, **self._where), self._build.folder, self._corpus.name
        all_blocks = (list(block) for _, block in groupby(sentences, lambda item: item[0].block))

        def rows() -> Iterator[Occurrence]:
            for part, blocks in groupby(all_blocks, lambda block: block[0][0].number // PART):
                vectors: list[Arrays] = []
                weighed: Weighed = {}
                no_sense: list[NoSense] = []
                kept = folder.find("contexts", self._vectors_stamp(part))
                job = partial(_tag, self.config, name, forms, kept.path if kept else None)
                for tagged in self._build["workers"].map(job, batches(blocks, _work)):
                    yield from map(occurrences.count, tagged.rows)
                    for key, probability in tagged.expected.items():
                        occurrences.expected[key] += probability
                    weighed |= tagged.weighed
                    no_sense += tagged.no_sense
                    vectors += tagged.vectors
                change.write("training/write_no_sense", no_sense, **self._where, language=self._corpus.base_language)
                self._stage_weighed(change, weighed)
                if vectors:
                    folder.file("contexts", self._vectors_stamp(part), partial(_joined, vectors))

        change.write("text/write_occurrences", bar(f"tagging {name}", "tags", rows()), type="TAGGED_IN", **self._where)
        occurrences.finish()


def _work(block: StoredBlock) -> int:
    """In words. A sentence that is only context costs a tenth."""
    return sum(len(stored.text) // (5 if wanted else 50) for stored, wanted in block)


def _tag(
    config: EngineConfig, corpus: str, forms: frozenset[str] | None, kept: Path | None, blocks: list[StoredBlock]
) -> Tagged:
    engine = shared_engine(config)
    parsed = [[stored.sentence() for stored, _ in block] for block in blocks]
    numbers = {}
    for sentence, (stored, wanted) in zip(chain(*parsed), chain(*blocks), strict=True):
        sentence.only_marks, numbers[id(sentence)] = not wanted, stored.number
    contexts = _KeptVectors(kept, numbers)
    analyses = engine.analyse(parsed, forms=forms, kept=contexts)
    rows: list[Occurrence] = []
    no_sense: list[NoSense] = []
    expected: defaultdict[int, float] = defaultdict(float)
    for choice in chain(*engine.choose(analyses, contexts)):
        if choice.sense < 0 and choice.target.reason != NO_SENSE:
            continue
        target, number = choice.target, numbers[id(choice.target.syntax.sentence)]
        properties = occurrence(target.syntax, target.tokens, target.pos, corpus, engine.lexicon.language)
        properties["confidence"] = round(choice.confidence, 3)
        if choice.sense < 0:
            own = {name: properties[name] for name in ("tokens", "spans", "confidence")}
            no_sense.append((number, target.form, target.pos, own))
            continue
        rows.append((engine.lexicon.keys[choice.sense], number, properties))
        for sense, probability in zip(choice.senses, choice.probabilities, strict=True):
            expected[sense] += round(probability * 1024) / 1024  # exact in any order of summing
    totals = {engine.lexicon.keys[sense]: total for sense, total in expected.items() if total}
    entries = ({reading.entry for reading in analysis.candidates} for analysis in chain(*analyses))
    weighed = dict(zip(numbers.values(), entries, strict=True)) if forms is None else {}
    vectors = contexts.added() if forms is None and kept is None else []
    return Tagged(rows, totals, weighed, no_sense, vectors)


class _KeptVectors:
    """The encoder's vectors of a corpus's words, which are kept so that tagging them again needs no encoder.

    This is one task's view of one file. `numbers` gives each sentence's number in the corpus, by the sentence's id.
    """

    def __init__(self, file: Path | None, numbers: Mapping[int, int]) -> None:
        self._kept, self._numbers = ModelFile(file) if file else {"keys": np.zeros(0, np.int64)}, numbers
        self._new: dict[int, np.ndarray] = {}

    def _key(self, sentence: Sentence, tokens: tuple[int, ...], cut: int) -> int:
        return self._numbers[id(sentence)] << 32 | crc32(f"{tokens}{cut}".encode())

    def get(self, sentence: Sentence, tokens: tuple[int, ...], cut: int) -> np.ndarray | None:
        if not len(keys := self._kept["keys"]):
            return None
        at = keys.searchsorted(key := self._key(sentence, tokens, cut))
        return self._kept["vectors"][at] if at < len(keys) and keys[at] == key else None

    def put(self, sentence: Sentence, tokens: tuple[int, ...], cut: int, vector: np.ndarray) -> None:
        self._new[self._key(sentence, tokens, cut)] = vector

    def added(self) -> list[Arrays]:
        """The vectors that tagging made, unless there are none."""
        keys = sorted(self._new)
        vectors = np.array([self._new[key] for key in keys], np.int8)
        return [{"keys": np.array(keys, np.int64), "vectors": vectors}] if keys else []


def _joined(tasks: Sequence[Arrays]) -> Arrays:
    """A part's arrays, from what its tasks kept."""
    return {name: np.concatenate([task[name] for task in tasks]) for name in ("keys", "vectors")}
