"""The encoder of other languages. It puts words and definitions where the English model would have them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby

import numpy as np

from graphwsd.analysis.scripts import UNSPACED, characters
from graphwsd.arrays import Arrays, same_keys
from graphwsd.encoder.encoder import Encoder
from graphwsd.encoder.info import EncoderInfo
from graphwsd.encoder.unigram import Unigram
from graphwsd.encoder.vectors import unit

AROUND = 0.45  # how much of the other words' vectors a word's takes in, the nearer the more
SHORT = 3  # letters. A word with no more is seldom a content word, but in scripts that need few
DEFINITION = 64  # pieces of a definition that are read
# Punctuation stands alone, as it did in tuning. A long run of letters is cut, since a word keeps only its first pieces.
_WORDS = re.compile(r"[^\s!-/:-@\[-`{-~]{1,24}|\S")
_DENSE = re.compile(f"{UNSPACED.pattern}|[\u0590-\u06ff\uac00-\ud7af]")  # also Hebrew, Arabic and Korean
_ROWS = 8192  # of the table that are rounded at once, to bound memory

Targets = Sequence[Sequence[int]]  # each as its tokens


def _may_be_content(word: str) -> bool:
    return word[:1].isalpha() and (len(word) > SHORT or bool(_DENSE.match(word)))


def table_arrays(table: np.ndarray) -> Arrays:
    """The pieces' embeddings as int8. They stay out of the graph, so a worker touches only the rows that it reads."""
    scales = np.maximum(np.maximum(table.max(axis=1), -table.min(axis=1)), 1e-12)[:, None] / np.float32(127)
    parts = (slice(start, start + _ROWS) for start in range(0, len(table), _ROWS))
    rounded = [np.rint(table[part] / scales[part]).astype(np.int8) for part in parts]
    return {"table": np.concatenate(rounded), "table.scales": scales}


class MultilingualEncoder(Encoder):
    def __init__(self, arrays: Arrays, info: EncoderInfo) -> None:
        self._unigram, self._table, self._scales = Unigram(arrays), arrays["table"], arrays["table.scales"]
        super().__init__(arrays, info, self._unigram.of_text)

    def _piece_inputs(self, ids: np.ndarray) -> dict[str, np.ndarray]:
        return {"pieces": self._table[ids] * self._scales[ids]}

    def definition(self, gloss: str) -> np.ndarray:
        """The vector of "words: definition". The other words stand in for a definition that is empty."""
        words, _, definition = gloss.partition(": ")
        first, _, synonyms = words.partition(", ")
        rest = f":{definition.strip() or synonyms}"[: 8 * DEFINITION]
        ids = self.pieces.cut([first, *_WORDS.findall(rest)])[0][:DEFINITION]
        return self._run(ids, range(1, len(ids) + 1)).sum(axis=0)

    def words(self, words: Sequence[str], targets: Targets) -> np.ndarray:
        """For each target: its own vector, plus that of the words around it."""
        words, targets = self._grouped(words, targets)
        content = [at for at, word in enumerate(words) if _may_be_content(word)]
        vectors = unit(super().words(words, [*targets, *([at] for at in content)]))
        found, others, places = vectors[: len(targets)], vectors[len(targets) :], np.array(content, np.int64)
        for vector, tokens in zip(found, targets, strict=True):  # one at a time, so that none depends on the others
            distances = np.abs(places[:, None] - tokens).min(axis=1)
            nearness = ((distances > 0) / np.maximum(distances, 1)).astype(np.float32)
            vector += AROUND * unit((nearness @ others)[None])[0]
        return found

    def alone(self, words: Sequence[str]) -> np.ndarray:
        """Each word's vector with no sentence. Those of one length share a run, so they round each other a little."""
        pieces, found = [self.pieces.cut([word])[0] for word in words], np.zeros((len(words), self._width), np.float32)
        for same in same_keys(np.array(list(map(len, pieces)))):
            if size := len(pieces[same[0]]):
                found[same] = self._run_rows([pieces[at] for at in same], range(1, size + 1)).sum(axis=1)
        return found

    def _grouped(self, words: Sequence[str], targets: Targets) -> tuple[Sequence[str], Targets]:
        """Text that came as one token a character is grouped into the vocabulary's pieces. Any other stays."""
        unspaced = [bool(UNSPACED.match(word)) for word in words]
        alone = (len(list(characters(word, 0))) == 1 for word, own in zip(words, unspaced, strict=True) if own)
        if not (any(unspaced) and all(alone)):
            return words, targets
        firsts: list[int] = []  # the token that opens each group
        for joins, run in groupby(range(len(words)), unspaced.__getitem__):
            tokens = list(run)
            firsts += self._openings(words, tokens) if joins else tokens
        groups = ["".join(words[first:end]) for first, end in zip(firsts, [*firsts[1:], len(words)], strict=True)]
        return groups, [sorted({bisect_right(firsts, token) - 1 for token in own}) for own in targets]

    def _openings(self, words: Sequence[str], tokens: list[int]) -> list[int]:
        """Those of some neighbouring tokens at which a piece starts."""
        starts = {start for start, _ in self._unigram.likeliest("".join(words[token] for token in tokens))}
        places = accumulate((len(words[token]) for token in tokens), initial=0)
        return [token for token, place in zip(tokens, places, strict=False) if place in starts]


def open_encoder(arrays: Arrays, info: EncoderInfo) -> Encoder:
    return MultilingualEncoder(arrays, info) if "table" in arrays else Encoder(arrays, info)
