"""Sense-tagged examples as arrays. Each source is extracted once, and the cues compile from them all."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from graphwsd.analysis.features import local_features, passed_over, stems
from graphwsd.analysis.identity import letter_bounds, letter_ranges, letters_hash, overruled, places
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.analysis.typography import unhyphenated
from graphwsd.arrays import Arrays, Strings, offsets, ragged, rows_of, strings
from graphwsd.graph.sources import Source
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.steps import step

QUOTED = 45  # characters on each side of an example's word


def extract(sentences: Iterable[tuple[int, Sentence]]) -> Arrays:
    """From each tagged sentence and its block. Nothing here depends on the lexicon."""
    keys: dict[str, int] = {}
    rows, features, passed, letters = [], [], [], []
    texts: list[str] = []
    words, prints = [], []
    for block, sentence in sentences:
        syntax = Syntax(sentence)
        for mark in sentence.marks:
            key = keys.setdefault(mark.senses[0], len(keys))
            span = sentence.spans[mark.tokens[0]][0], sentence.spans[mark.tokens[-1]][1]
            rows.append((key, len(texts), block, *span, mark.order))
            features.append(list(local_features(syntax, mark.tokens, mark.pos)))
            passed.append(passed_over(syntax, mark))
            letters.append(letter_ranges(sentence, mark.tokens))
        texts.append(sentence.text)
        words.append(stems(sentence))
        prints.append(letters_hash(sentence))
    columns = np.array(rows, np.int32).reshape(-1, 6).T
    return {
        **dict(zip(("key", "sentence", "block", "start", "end", "order"), columns, strict=True)),
        "fingerprints": np.array(prints, np.int64),
        **ragged("features", features),
        **ragged("passed", passed),
        **ragged("letters", letters),
        **ragged("stems", words),
        **strings("keys", keys),
        **strings("texts", texts),
    }


class Annotation(NamedTuple):
    """One of the user's examples."""

    example: int  # its number among the examples of all sources
    order: int
    sentence: int  # the hash of its letters
    letters: list[int]  # the start and end of each of its tokens
    key: str


class Quotations:
    """The sentences behind examples, which are numbered through all of a lexicon's sources."""

    def __init__(self, names: Sequence[str], extracts: Sequence[Arrays]) -> None:
        self._names, self.extracts = names, extracts
        self.starts = offsets([len(arrays["key"]) for arrays in extracts]).tolist()

    def quote(self, example: int) -> str:
        at = bisect_right(self.starts, example) - 1
        source, arrays, row = self._names[at], self.extracts[at], example - self.starts[at]
        text, start, end = Strings(arrays, "texts")[arrays["sentence"][row]], arrays["start"][row], arrays["end"][row]
        before, after = text[:start], text[end:]
        if len(before) > QUOTED:
            before = "… " + before[-QUOTED:].partition(" ")[2]
        if len(after) > QUOTED:
            after = after[:QUOTED].rpartition(" ")[0] + " …"
        return '"' + " ".join(f"{before}[{text[start:end]}]{after}".split()) + f'" ({source})'


class Examples(Quotations):
    """The examples that cues compile from: all but those that a later one overrules, or whose block is `held_out`."""

    def __init__(
        self, lexicon: Lexicon, sources: Sequence[Source], extracts: Sequence[Arrays], held_out: Iterable[Any] = ()
    ) -> None:
        super().__init__([source.name for source in sources], extracts)
        self.sources, ids, blocks = sources, lexicon.sense_ids, set(held_out)
        source_of = np.repeat(np.arange(len(sources)), np.diff(self.starts))
        users = np.array([source.by_user for source in sources], bool)[source_of]
        self.holds = np.ones(len(users), bool)  # for each of all examples, whether none overrules it
        self.holds[users] = np.logical_not(
            overruled([(a.order, places(a.sentence, a.letters)) for a in self.annotations])
        )
        kept = self.holds.copy()
        if blocks:
            owners = zip(self._names, extracts, strict=True)
            kept &= [(name, block) not in blocks for name, arrays in owners for block in arrays["block"].tolist()]
        senses = [np.array([ids[key] for key in Strings(a, "keys").all()], np.int64)[a["key"]] for a in extracts]
        self.numbers = np.flatnonzero(kept)  # from here on, an array has an item for each of these
        self.senses = np.concatenate([np.zeros(0, np.int64), *senses])[self.numbers]
        self._source, self.by_user = source_of[self.numbers], users[self.numbers]
        self.in_dictionary = np.array([one.has_senses and not one.by_user for one in sources], bool)[self._source]

    @cached_property
    def annotations(self) -> list[Annotation]:
        """All of the user's, overruled or not."""
        found = []
        for source, arrays, first in zip(self.sources, self.extracts, self.starts, strict=False):
            if source.by_user:
                keys, letters = Strings(arrays, "keys").all(), np.split(arrays["letters"], arrays["letters.at"][1:-1])
                hashes = arrays["fingerprints"][arrays["sentence"]].tolist()
                for row, (order, key) in enumerate(zip(arrays["order"].tolist(), arrays["key"].tolist(), strict=True)):
                    found.append(Annotation(first + row, order, hashes[row], letters[row].tolist(), keys[key]))
        return found

    def holds_in(self, source: Source) -> np.ndarray:
        return np.split(self.holds, self.starts[1:])[self.sources.index(source)]

    def values(self, name: str, by_sentence: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """A ragged column as the example of each value, and the value."""
        owners, values = [np.zeros(0, np.int64)], [np.zeros(0, np.uint32)]
        for at, arrays in enumerate(self.extracts):
            own = np.flatnonzero(self._source == at)
            rows = self.numbers[own] - self.starts[at]
            examples, places = rows_of(arrays[f"{name}.at"], arrays["sentence"][rows] if by_sentence else rows)
            owners.append(own[examples])
            values.append(arrays[name][places])
        return np.concatenate(owners), np.concatenate(values)


@step("entries")
def compile_entries(lexicon: Lexicon, examples: Examples) -> Arrays:
    """For each lemma, how often examples took it for their reading, and how often they passed it over."""
    hashes = np.array([crc32(unhyphenated(lemma[:-2]).encode()) for lemma in lexicon.lemmas.all()], np.uint32)
    passed = np.sort(examples.values("passed")[1])
    return {
        "taken": np.bincount(lexicon.lemma_of[examples.senses], minlength=len(hashes)).astype(np.int32),
        "passed": (np.searchsorted(passed, hashes, "right") - np.searchsorted(passed, hashes)).astype(np.int32),
    }


@step("memory")
def compile_memory(lexicon: Lexicon, examples: Examples) -> Arrays:
    rows = sorted(  # the latest first, for where one token of a text joins the words of two examples
        (sentence, -order, -example, lexicon.sense_ids[key], letters)
        for example, order, sentence, letters, key in examples.annotations
        if examples.holds[example]
    )
    columns = np.array([row[:4] for row in rows], np.int64).reshape(-1, 4).T
    ranges = ragged("letters", [row[4] for row in rows])
    return {"fingerprints": columns[0], "examples": -columns[2], "senses": columns[3], **ranges}


def recall(memory: Arrays, sentence: Sentence) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """The tokens, sense and example of each word that the user tagged in a sentence with these letters."""
    if not len(prints := memory["fingerprints"]):
        return
    own = letters_hash(sentence)
    used: set[int] = set()
    for row in range(prints.searchsorted(own), prints.searchsorted(own, "right")):
        bounds = letter_bounds(sentence)
        wanted = memory["letters"][memory["letters.at"][row] : memory["letters.at"][row + 1]].reshape(-1, 2)
        tokens = tuple(
            token
            for token, (start, end) in enumerate(zip(bounds, bounds[1:], strict=False))
            if any(start < b and a < end or start == a == b == end for a, b in wanted.tolist())
        )
        if tokens and used.isdisjoint(tokens):
            used.update(tokens)
            yield tokens, int(memory["senses"][row]), int(memory["examples"][row])
