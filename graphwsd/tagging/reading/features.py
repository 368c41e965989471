"""What the choice of a reading rests on: the words and the parse around a span, and each reading's own evidence."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from graphwsd.arrays import Arrays, offsets, rows_of
from graphwsd.encoder.vectors import SCALE, row_cosines
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.tagging.reading.spans import KINDS, PROPER, Spans, code

TEMPLATE_ROWS = 32749  # a prime; each filled template is hashed to one of so many rows of weights
ADDED = 5  # the examples that an extension's entry counts as having, at least
FIT_COLUMNS = 3  # the last of an option's evidence, which are 0 without the encoder
_EDGE = 2  # places between sentences, where a neighbour's codes are 0
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Inputs(NamedTuple):
    """NumPy's arrays while tagging, and PyTorch's while fitting."""

    templates: Any  # these three have a row for each span
    vectors: Any
    summaries: Any  # for each kind of reading: whether the span has it, how common it is, and how well it fits
    owners: Any  # these three have a row for each option
    kinds: Any
    evidence: Any


class Evidence:
    """Describes spans from one lexicon."""

    def __init__(self, lexicon: Lexicon, definitions: np.ndarray | None) -> None:
        """`definitions` has each synset's vector, if the encoder is used."""
        self._lexicon, self._definitions, self._added = lexicon, definitions, lexicon.added_by()

    def inputs(self, sentences: Sequence[Spans], vectors: np.ndarray, reference: Arrays, counts: Arrays) -> Inputs:
        """`counts` and `reference` say how often all examples, and all but the user's, took or passed each entry.

        The user's examples count only for contested readings, so that `train` need retag only where those are.
        """
        spans = [span for sentence in sentences for span in sentence.spans]
        owners = np.repeat(np.arange(len(spans)), [len(span.options) for span in spans])
        numbers = chain.from_iterable(one[2:] for span in spans for one in span.options)
        entries, kinds, *flags = np.fromiter(numbers, np.int64).reshape(-1, 6).T
        taken, passed = (np.where(flags[-1], counts[n][entries], reference[n][entries]) for n in ("taken", "passed"))
        size, capital, people, added, first, fit = self._of_senses(entries, kinds, vectors, owners)
        taken, passed = np.log1p(np.maximum(taken, ADDED * added)) / 4, np.log1p(passed) / 4
        cells, summaries = owners * len(KINDS) + kinds, np.zeros((len(spans) * len(KINDS), 3))
        for column, values in zip(summaries.T, (np.ones(len(owners)), taken, fit), strict=True):
            np.maximum.at(column, cells, values)
        tops = summaries.reshape(len(spans), len(KINDS), 3).max(axis=1)[owners]
        own = [taken, passed, taken == 0, taken - tops[:, 1], taken - summaries[cells, 1], taken > passed, np.log(size)]
        fits = [fit, fit - tops[:, 2], fit - summaries[cells, 2]]
        evidence = np.column_stack([*flags, *own, capital, people, first, *fits])
        return Inputs(
            templates(sentences),
            vectors.astype(float) * (4 / SCALE),
            summaries.reshape(len(spans), -1),
            owners,
            kinds,
            evidence,
        )

    def _of_senses(self, entries: np.ndarray, kinds: np.ndarray, vectors: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """For each option: its number of senses, their shares with a capital and of named people, whether an
        extension added one, whether the entry's first is among them, and how well the best fits the span's vector.
        """
        lexicon = self._lexicon
        options, senses = rows_of(lexicon.first_sense, entries)
        meant = ~lexicon.hidden[senses] & (lexicon.arrays["capital"][senses] | (kinds[options] != PROPER))
        options, senses = options[meant], senses[meant]
        size = np.bincount(options, minlength=len(entries))
        starts, fit = offsets(size)[:-1], np.zeros(len(entries))
        if self._definitions is not None and len(entries):
            [cosines] = row_cosines(self._definitions, lexicon.synset[senses], owners[options], vectors)
            fit = 4 * np.maximum.reduceat(cosines, starts)
        capital, people, added = (
            np.bincount(options, flag[senses], len(entries)) / size
            for flag in (lexicon.arrays["capital"], lexicon.person, self._added)
        )
        return np.array([size, capital, people, added > 0, senses[starts] == lexicon.first_sense[entries], fit])


def templates(sentences: Sequence[Spans]) -> np.ndarray:
    """For each span, the hashes of what stands in it and around it."""
    codes: list[tuple[int, ...]] = [(0, 0, 0, 0)] * _EDGE
    roles, heads, places = [0] * _EDGE, [0] * _EDGE, []
    for syntax, tokens, spans in sentences:
        sentence, start = syntax.sentence, len(codes)
        codes += [*(token.codes for token in tokens), *[(0, 0, 0, 0)] * _EDGE]
        roles += [*map(code, sentence.relations), *[0] * _EDGE]
        heads += [*(head + start if head >= 0 else 0 for head in sentence.heads), *[0] * _EDGE]
        longer = [word[0].isupper() for word in sentence.words[1:] if len(word) > 3]
        capitals = round(4 * sum(longer) / len(longer)) if longer else 5  # high in a headline
        manner = ("VERB" in sentence.upos) + 2 * (sentence.words[-1:] == ["?"]) + 4 * (len(tokens) < 6)
        places += [(start + own[0], start + own[-1], len(own), capitals, manner) for own, _ in spans]
    word, ending, shape, tag = np.fromiter(chain.from_iterable(codes), np.int64).reshape(-1, 4).T
    first, last, size, capitals_of, manner_of = np.fromiter(chain.from_iterable(places), np.int64).reshape(-1, 5).T
    role, head = np.array(roles), np.array(heads)
    before, after, many = first - 1, last + 1, size > 1

    def within(tokens: np.ndarray) -> np.ndarray:
        return (first <= head[tokens]) & (head[tokens] <= last)

    top = np.where(within(last), first, last)
    filled = [
        (np.minimum(size, 4), last - first >= size, within(first), within(last)),
        (word[first], word[last]),
        (word[first], tag[first], many),
        (word[last], role[last], many),
        (ending[last], many),
        (ending[last], tag[last], many),
        (shape[first], shape[last], word[before] == 0, tag[last]),
        (shape[first], capitals_of, word[before] == 0, many),
        (shape[before], shape[first], shape[after], many),
        (tag[first], tag[last], many),
        (tag[first], manner_of, word[before] == 0),
        (role[first], role[last], many),
        (role[top], tag[top], tag[head[top]], head[top] > top),
        (tag[before], tag[first], many),
        (tag[last], tag[after], many),
        (tag[before], tag[after]),
        (tag[before - 1], tag[before]),
        (tag[after], tag[after + 1]),
        (role[before], within(before), many),
        (role[after], within(after), many),
        (role[head[after]], head[last] == after, head[last] == head[after], head[last] > last, many),
        (word[before],),
        (word[after],),
        (ending[before], tag[before]),
        (ending[after], tag[after]),
        (word[before - 1],),
        (shape[before - 1], word[before], shape[first]),
        (shape[last], word[after], shape[after + 1]),
        (word[first], shape[first] == 0, word[before] == 0, many),
    ]
    hashes = np.empty((len(filled), len(first)), np.uint64)
    for number, (row, parts) in enumerate(zip(hashes, filled, strict=True), 1):
        row[:] = number
        for part in parts:
            row *= _MIXER
            row += part.astype(np.uint64)
    return (hashes % np.uint64(TEMPLATE_ROWS)).astype(np.int64).T
