"""Europarl's sample in NLTK as pairs of sentences, and the words that translate each other in a pair."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

# Each folder's code in the wordnets' files.
EUROPARL = {
    "danish": "dan",
    "dutch": "nld",
    "finnish": "fin",
    "french": "fra",
    "german": "deu",
    "greek": "ell",
    "italian": "ita",
    "portuguese": "por",
    "spanish": "spa",
    "swedish": "swe",
}
LONGER, VARIANCE = 1.08, 6.8  # a translation's characters for each English one, and their variance (Gale and Church)
MERGED, SKIPPED = 2.5, 4.0  # the costs of joining two sentences, and of leaving one out
MOVES = ((1, 1), (2, 1), (1, 2), (1, 0), (0, 1))  # the sentences that each move takes from each side
STEM = 5  # letters
LEAST_DICE = 0.12
NEARNESS = 2.0  # how strongly a link prefers the same place in the other sentence


def _mismatch(length: float, others: np.ndarray) -> np.ndarray:
    return (others - LONGER * length) ** 2 / (VARIANCE * (others + length + 1))


def paired_sentences(english: Sequence[str], foreign: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The sentences that pair one to one, by Gale and Church's alignment of their lengths. The last comes first."""
    lengths = np.array([len(line) for line in foreign], np.float32)
    skips = SKIPPED * np.arange(len(foreign) + 1, dtype=np.float32)
    moves = np.full((len(english) + 1, len(skips)), len(MOVES) - 1, np.int8)
    before, last, costs = skips + np.inf, skips, np.full((len(MOVES) - 1, len(skips)), np.inf, np.float32)
    for at, line in enumerate(english):
        costs[0, 1:] = last[:-1] + _mismatch(len(line), lengths)
        costs[1, 1:] = before[:-1] + _mismatch(len(english[at - 1]) + len(line), lengths) + MERGED
        costs[2, 2:] = last[:-2] + _mismatch(len(line), lengths[:-1] + lengths[1:]) + MERGED
        costs[3] = last + SKIPPED
        own = costs.min(axis=0) - skips
        best = np.minimum.accumulate(own)  # which may end by skipping foreign sentences
        moves[at + 1] = np.where(best < own, len(MOVES) - 1, costs.argmin(axis=0))
        before, last = last, best + skips
    row, column = len(english), len(foreign)
    while row and column:
        move = MOVES[moves[row, column]]
        row, column = row - move[0], column - move[1]
        if move == (1, 1):
            yield row, column


def _stems(sentences: Sequence[Sequence[str]]) -> tuple[list[list[int]], sparse.csr_array]:
    """Each word's stem as a number, and which sentences have which stems."""
    numbers: dict[str, int] = {}
    stems = [[numbers.setdefault(word.lower()[:STEM], len(numbers)) for word in words] for words in sentences]
    rows, columns = np.array([(at, stem) for at, own in enumerate(stems) for stem in set(own)]).T
    return stems, sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)))


class ParallelText:
    def __init__(self, pairs: Sequence[tuple[list[str], list[str]]]) -> None:
        """Each pair has an English sentence's words, and those of its translation."""
        self.pairs = pairs
        (self._english, ours), (self._foreign, theirs) = map(_stems, zip(*pairs, strict=True))
        both = (ours.T @ theirs).tocoo()
        dice = 2 * both.data / (ours.sum(axis=0)[both.row] + theirs.sum(axis=0)[both.col])
        kept = (dice >= LEAST_DICE) & (both.data > 1)
        self._dice = sparse.csr_array((dice[kept], (both.row[kept], both.col[kept])), both.shape)

    def links(self, pair: int) -> dict[int, int]:
        """From English tokens to foreign ones, where each is the other's best match."""
        scores = self._dice[self._english[pair]][:, self._foreign[pair]].toarray()
        ours, theirs = (np.linspace(0, 1, size) for size in scores.shape)
        scores *= np.exp(-NEARNESS * abs(ours[:, None] - theirs))
        back, forth = scores.argmax(axis=0), scores.argmax(axis=1).tolist()
        return {at: other for at, other in enumerate(forth) if back[other] == at and scores[at, other]}


def read_europarl(folder: Path) -> tuple[str, ParallelText]:
    """One language's folder, as that language's two-letter code and its text beside the English."""
    pairs, files = [], sorted(folder.glob("ep-*"))
    for file in files:
        if (original := folder.with_name("english") / f"{file.stem}.en").exists():
            english, foreign = (
                [line for line in one.read_text("utf-8", "replace").splitlines() if line.strip()]
                for one in (original, file)
            )
            pairs += [(english[at].split(), foreign[other].split()) for at, other in paired_sentences(english, foreign)]
    return files[0].suffix[1:], ParallelText(pairs)
