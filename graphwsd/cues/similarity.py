"""The cues that compare vectors: the word in its sentence, and the text around it, against each sense."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.readings import Target
from graphwsd.analysis.sentence import CONTENT_POS
from graphwsd.arrays import Arrays, offsets, pair, rows_of
from graphwsd.encoder.encoder import Encoder, unit
from graphwsd.encoder.vectors import SCALE, quantise
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Quotations

NEARBY = 4  # tokens on each side
WINDOW = 2  # sentences on each side
ALIKE = 0.3  # the drop in similarity over which another use of the word loses 63% of its say
DEFINED = 0.5  # examples that a definition counts as, against the user's
_CLAUSES = ("conj", "advcl", "parataxis", "root", "ccomp")
_JOINTS = ("CCONJ", "SCONJ", "PUNCT")
_CHUNK = 256  # candidates whose vectors stay in the processor's cache together


def _cosines(batch: Batch, table: np.ndarray, rows: np.ndarray, *contexts: np.ndarray) -> list[np.ndarray]:
    """Each candidate's row of `table` against its target's row of each context."""
    found = np.empty((len(contexts), len(batch)), np.float32)
    for start in range(0, len(batch), _CHUNK):
        part = slice(start, start + _CHUNK)
        senses = table[rows[part]].astype(np.float32)
        for column, context in zip(found, contexts, strict=True):
            np.vecdot(senses, context[batch.owners[part]], out=column[part])
    return list(found / SCALE**2)


def _rounded(vectors: np.ndarray) -> np.ndarray:
    return quantise(unit(vectors)).astype(np.float32)


def _groups(keys: np.ndarray) -> list[np.ndarray]:
    order = np.argsort(keys, kind="stable")
    bounds = [0, *(np.flatnonzero(np.diff(keys[order])) + 1).tolist(), len(keys)]
    return [order[start:end] for start, end in pairwise(bounds)]


def _sums(vectors: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The sum of each range of rows. Their items are whole numbers, so it is exact."""
    distinct, copies = np.unique(pair(starts, ends), return_inverse=True)
    return np.array([np.add.reduce(vectors[key >> 32 : key & 0xFFFFFFFF]) for key in distinct.tolist()])[copies]


def _with_like_uses(batch: Batch, words: np.ndarray) -> np.ndarray:
    """Each word's vector plus those of its lemma's other uses in the block, the more the more alike they are."""
    sums = words.copy()
    for same in _groups(pair(batch.block_of, batch.lemmas)):
        if len(same) > 1:
            own = words[same]
            sums[same] = np.exp((own @ own.T / SCALE**2 - 1) / ALIKE) @ own
    return _rounded(sums)


def _cut_clauses(targets: Sequence[Target]) -> None:
    """The encoder blends two uses of one word. So a noun that recurs in another clause is read in its own alone."""
    nouns: dict[tuple[int, int], list[Target]] = {}
    for target in targets:
        if target.pos == "n":
            nouns.setdefault((target.sentence, target.lemma), []).append(target)
    for one, other in (uses for uses in nouns.values() if len(uses) == 2):
        sentence, between = one.syntax.sentence, range(one.tokens[-1] + 1, other.tokens[0])
        verbs = [t for t in between if sentence.upos[t] == "VERB" and sentence.relations[t] in _CLAUSES]
        joints = [t for t in between if verbs and t < verbs[-1] and sentence.upos[t] in _JOINTS]
        if joints:
            one.cut = other.cut = joints[-1]


def _encoded(encoder: Encoder, targets: Sequence[Target]) -> np.ndarray:
    """The vectors of one sentence's targets. Each depends only on the target's tokens and its cut."""
    words = targets[0].syntax.sentence.words
    vectors = encoder.words(words, [() if target.cut else target.tokens for target in targets])
    for at, (tokens, cut) in enumerate((target.tokens, target.cut) for target in targets):
        if tokens[0] < cut:
            vectors[at] = encoder.words([*words[:cut], "."], [tokens])[0]
        elif cut:
            vectors[at] = encoder.words(words[cut:], [[token - cut for token in tokens]])[0]
    return vectors


class Contexts:
    """The encoder's vectors for a batch. A sentence is encoded only if it has a target."""

    def __init__(self, encoder: Callable[[], Encoder]) -> None:
        self._encoder = encoder

    def of(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """Each target's own vector, and the same joined with like uses of its lemma."""
        if "contexts" not in batch.notes:
            _cut_clauses(batch.targets)
            if batch.kept:
                for target in batch.targets:
                    target.context = batch.kept(target)
            if new := [target for target in batch.targets if target.context is None]:
                encoder, groups = self._encoder(), groupby(new, lambda target: target.sentence)
                found = _rounded(np.concatenate([_encoded(encoder, list(own)) for _, own in groups]))
                for target, vector in zip(new, found, strict=True):
                    target.context = vector
            words = np.array([target.context for target in batch.targets], np.float32)
            batch.notes["contexts"] = words, _with_like_uses(batch, words)
        return batch.notes["contexts"]


class Definition:
    """The word against each sense's definition, which the user's examples pull by their share of all."""

    name = "definition"

    def __init__(self, lexicon: Lexicon, contexts: Contexts, definitions: Arrays, examples: Arrays) -> None:
        self._lexicon, self._contexts, self._definitions, self._examples = lexicon, contexts, definitions, examples

    def features(self, batch: Batch) -> np.ndarray:
        contexts = self._contexts.of(batch)
        found = np.column_stack(_cosines(batch, self._definitions["mapped"], batch.synsets, *contexts))
        rows = self._examples["taught.rows"][batch.senses]
        if len(taught := np.flatnonzero(rows)):
            known = self._examples["means.counts"][self._examples["means.rows"][batch.senses[taught]]]
            share = self._examples["taught.counts"][rows[taught]] / (known + DEFINED)
            pull = self._examples["taught"][rows[taught]] * share[:, None]
            moved = _rounded(self._definitions["mapped"][batch.synsets[taught]] + pull)
            for column, context in enumerate(contexts):
                found[taught, column] = np.vecdot(moved, context[batch.owners[taught]]) / SCALE**2
        batch.notes[self.name] = found[:, 0]
        return found

    def because(self, batch: Batch, candidate: int) -> str | None:
        definition = self._lexicon.describe(int(batch.senses[candidate])).definition
        return f'the context fits "{definition}" (similarity {batch.notes[self.name][candidate]:.2f})'


class Nearest:
    """The word against each sense's examples: their mean, and the nearest."""

    name = "examples"

    def __init__(self, contexts: Contexts, examples: Arrays, quotations: Quotations) -> None:
        self._contexts, self._examples, self._quotations = contexts, examples, quotations

    def features(self, batch: Batch) -> np.ndarray:
        arrays, (words, lemmas) = self._examples, self._contexts.of(batch)
        rows = arrays["means.rows"][batch.senses]
        at, groups, cosines = arrays["at"], _groups(batch.lemmas), []
        firsts = batch.senses[batch.starts[:-1]]
        starts, ends = at[firsts].tolist(), at[firsts + batch.sizes].tolist()  # of the lemma's examples
        for targets in groups:
            own = arrays["vectors"][starts[targets[0]] : ends[targets[0]]]
            cosines.append((words[targets] @ own.astype(np.float32).T).ravel())
        _, candidates = rows_of(batch.starts, np.concatenate(groups))  # in the order of `cosines`
        counts = (at[batch.senses + 1] - at[batch.senses])[candidates]
        nearest, attested = np.zeros(len(batch)), np.flatnonzero(counts)
        nearest[candidates[attested]] = np.maximum.reduceat(np.concatenate(cosines), offsets(counts)[attested])
        means = _cosines(batch, arrays["means"], rows, words, lemmas)
        return np.column_stack([nearest / SCALE**2, *means, rows > 0])

    def because(self, batch: Batch, candidate: int) -> str | None:
        start, end = self._examples["at"][batch.senses[candidate] : batch.senses[candidate] + 2]
        if start == end:
            return None
        cosines = self._examples["vectors"][start:end] @ self._contexts.of(batch)[0][batch.owners[candidate]]
        quoted = self._quotations.quote(int(self._examples["numbers"][start + cosines.argmax()]))
        return f"the nearest example is {quoted}, at similarity {cosines.max() / SCALE**2:.2f}"


class Neighbours:
    """The word against the examples of each sense's synonyms, and of synsets up to two relations away."""

    name = "graph"

    def __init__(self, lexicon: Lexicon, contexts: Contexts, spread: Arrays) -> None:
        self._lexicon, self._contexts, self._spread = lexicon, contexts, spread

    def features(self, batch: Batch) -> np.ndarray:
        words = self._contexts.of(batch)[0]
        own, near = (_cosines(batch, self._spread[name], batch.synsets, words)[0] for name in ("synsets", "near"))
        return np.column_stack([own, own != 0, near, near != 0])

    def because(self, batch: Batch, candidate: int) -> str | None:
        synset, links = batch.synsets[candidate], self._lexicon.arrays["links"]
        around = np.unique([synset, *links[links[:, 0] == synset, 1], *links[links[:, 1] == synset, 0]])
        cosines = self._spread["synsets"][around] @ self._contexts.of(batch)[0][batch.owners[candidate]]
        names = [self._lexicon.names[around[at]] for at in np.argsort(-cosines)[:3] if cosines[at] > 0]
        return f"the context is like those of the related {', '.join(names)}" if names else None


class Subject:
    """What the nearby words, the sentence, its window and its block are about, against each definition.

    A text's vector is the sum of its words' stored ones, so that no sentence is encoded for another's sake.
    """

    name = "subject"

    def __init__(self, lexicon: Lexicon, definitions: Arrays, spread: Arrays) -> None:
        self._lexicon, self._topics, self._words = lexicon, definitions["topics"], spread["words"]

    def features(self, batch: Batch) -> np.ndarray:
        ids = self._lexicon.lemma_ids
        found = [
            (at, token, lemma)
            for at, syntax in enumerate(batch.sentences)
            for token, (form, tag) in enumerate(zip(syntax.sentence.lemmas, syntax.sentence.upos, strict=True))
            if tag in CONTENT_POS and (lemma := ids.get(f"{form} {CONTENT_POS[tag]}")) is not None
        ]
        sentences, tokens, lemmas = np.array(found, np.int64).reshape(-1, 3).T
        batch.notes[self.name] = sentences, lemmas
        vectors = self._words[lemmas].astype(np.float32)
        places, uses = pair(sentences, tokens), np.sort(pair(lemmas, np.arange(len(found))))
        first, last = (np.searchsorted(batch.block_of_sentence, batch.block_of, side) for side in ("left", "right"))
        at, heads, own = batch.sentence_of, np.array([t.head for t in batch.targets]), self._words[batch.lemmas]
        stretches = [
            (pair(at, np.maximum(heads - NEARBY, 0)), pair(at, heads + NEARBY + 1)),
            (at << 32, (at + 1) << 32),
            (np.maximum(first, at - WINDOW) << 32, np.minimum(last, at + WINDOW + 1) << 32),
            (first << 32, last << 32),
        ]
        contexts = []
        for start, end in places.searchsorted(np.array(stretches)):
            itself = uses.searchsorted(pair(batch.lemmas, end)) - uses.searchsorted(pair(batch.lemmas, start))
            others = _sums(vectors, start, end) - own * itself[:, None].astype(np.float32)
            contexts.append(_rounded(others))
        return np.column_stack(_cosines(batch, self._topics, batch.synsets, *contexts))

    def because(self, batch: Batch, candidate: int) -> str | None:
        (sentences, lemmas), target = batch.notes[self.name], batch.owners[candidate]
        near = (batch.block_of_sentence[sentences] == batch.block_of[target]) & (lemmas != batch.lemmas[target])
        words, counts = np.unique(lemmas[near], return_counts=True)
        cosines = self._words[words] @ self._topics[batch.synsets[candidate]].astype(np.float32) / SCALE**2
        best = [at for at in np.argsort(-cosines * np.sqrt(counts))[:4] if cosines[at] > 0.1]
        listed = ", ".join(self._lexicon.lemmas[words[at]][:-2] for at in best)
        return f"the text speaks of {listed}" if best else None
