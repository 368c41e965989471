"""Contextual vectors for words. Each run holds one sentence: int8 scales depend on all that a run holds."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np
import orjson

from graphwsd.encoder.onnx_graph import WIDTH
from graphwsd.onnx_runtime import onnx_session

CLS, SEP = 101, 102
WINDOW = 192  # pieces a run; attention is quadratic, and tuning saw few longer sentences
_POSITIONS = np.arange(WINDOW + 2)[None]


class Pieces:
    """Cuts words into the encoder's word pieces."""

    def __init__(self, tokenizer_json: str) -> None:
        from tokenizers import Tokenizer

        # Without its added tokens, a "[SEP]" in the user's text is text.
        plain = orjson.loads(tokenizer_json) | {"padding": None, "truncation": None, "added_tokens": []}
        tokenizer = Tokenizer.from_str(orjson.dumps(plain).decode()).compile()
        self.of_text = lambda text: tokenizer.encode(text, add_special_tokens=False).ids
        self._of_word = lru_cache(maxsize=100_000)(lambda word: self.of_text(word)[:16])

    def cut(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The pieces, and where each word's pieces start and the last word's end."""
        pieces = list(map(self._of_word, words))
        return list(chain.from_iterable(pieces)), [0, *accumulate(map(len, pieces))]


class Encoder:
    def __init__(self, graph: bytes, pieces: Pieces) -> None:
        self._session, self._pieces = onnx_session(graph), pieces

    @classmethod
    def of_piece(cls, piece: Mapping[str, np.ndarray]) -> "Encoder":
        return cls(piece["graph"].tobytes(), Pieces(piece["tokenizer"].tobytes().decode()))

    def _run(self, ids: list[int], wanted: Sequence[int]) -> np.ndarray:
        """`wanted` counts from the opening CLS."""
        inputs = {
            "ids": np.array([[CLS, *ids, SEP]], np.int64),
            "positions": _POSITIONS[:, : len(ids) + 2],
            "wanted": np.array(wanted, np.int64),
        }
        return self._session.run(None, inputs)[0][0]

    def text(self, text: str) -> np.ndarray:
        """The mean vector of a short text, such as a definition."""
        ids = self._pieces.of_text(text)[:WINDOW]
        return self._run(ids, range(len(ids) + 2)).mean(axis=0)

    def words(self, words: Sequence[str], targets: Sequence[Sequence[int]]) -> np.ndarray:
        """For each target, given as its tokens, the sum of its pieces' vectors."""
        ids, bounds = self._pieces.cut(words)
        asked = [
            (piece, at)
            for at, tokens in enumerate(targets)
            for token in tokens
            for piece in range(bounds[token], bounds[token + 1])
        ]
        runs, sums = -(-len(ids) // WINDOW), np.zeros((len(targets), WIDTH), np.float32)
        for run in range(runs):
            start, end = len(ids) * run // runs, len(ids) * (run + 1) // runs
            if own := [(piece - start + 1, at) for piece, at in asked if start <= piece < end]:
                wanted, owners = zip(*own, strict=True)
                for at, vector in zip(owners, self._run(ids[start:end], wanted), strict=True):
                    sums[at] += vector
        return sums


def unit(vectors: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """Rows scaled to length 1. A row of zeros stays so."""
    return np.divide(vectors, np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None], out=out)
