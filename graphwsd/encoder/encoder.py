"""Contextual vectors for words. Each run holds one sentence: int8 scales depend on all that a run holds."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np
import orjson

from graphwsd.arrays import Arrays
from graphwsd.encoder.info import EncoderInfo
from graphwsd.errors import SetupError
from graphwsd.onnx_runtime import onnx_session

WINDOW = 192  # pieces a run; attention is quadratic, and tuning saw few longer sentences
_POSITIONS = np.arange(WINDOW + 2)[None]

Cutter = Callable[[str], list[int]]  # from a text to its pieces


def _cutter(settings: dict) -> Cutter:
    from tokenizers import Tokenizer

    # Without its added tokens, a "[SEP]" in the user's text is text.
    plain: dict = settings | {"padding": None, "truncation": None, "added_tokens": []}
    tokenizer = Tokenizer.from_str(orjson.dumps(plain).decode()).compile()
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


class WordPieces:
    """Cuts words into the encoder's word pieces."""

    def __init__(self, tokenizer_json: bytes, info: EncoderInfo, of_text: Cutter | None = None) -> None:
        """`of_text` takes the tokenizer's place, but for its special pieces."""
        settings = orjson.loads(tokenizer_json)
        special = {token["content"]: token["id"] for token in settings["added_tokens"]}
        if lacking := {info.start, info.end, info.mask} - special.keys():
            raise SetupError(f"The tokenizer of {info.repository} has no special piece {min(lacking)}.")
        self.start, self.end, self.mask = special[info.start], special[info.end], special[info.mask]
        self.of_text = of_text or _cutter(settings)
        self._of_word = lru_cache(maxsize=100_000)(lambda word: self.of_text(word)[:16])

    def cut(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The pieces, and where each word's pieces start and the last word's end."""
        pieces = list(map(self._of_word, words))
        return list(chain.from_iterable(pieces)), [0, *accumulate(map(len, pieces))]


class Encoder:
    def __init__(self, arrays: Arrays, info: EncoderInfo, of_text: Cutter | None = None) -> None:
        """`arrays` holds the bytes of an ONNX graph and of its tokenizer."""
        self._session, self._width = onnx_session(arrays["graph"].tobytes()), info.width
        self.pieces = WordPieces(arrays["tokenizer"].tobytes(), info, of_text)

    def _piece_inputs(self, ids: np.ndarray) -> dict[str, np.ndarray]:
        return {"ids": ids}

    def _run(self, ids: list[int], wanted: Sequence[int]) -> np.ndarray:
        """`wanted` counts from the start piece."""
        return self._run_rows([ids], wanted)[0]

    def _run_rows(self, rows: list[list[int]], wanted: Sequence[int]) -> np.ndarray:
        inputs = {
            **self._piece_inputs(np.array([[self.pieces.start, *ids, self.pieces.end] for ids in rows], np.int64)),
            "positions": _POSITIONS[:, : len(rows[0]) + 2],
            "wanted": np.array(wanted, np.int64),
        }
        return self._session.run(None, inputs)[0]

    def text(self, text: str) -> np.ndarray:
        """The mean vector of a short text, such as a definition."""
        ids = self.pieces.of_text(text)[:WINDOW]
        return self._run(ids, range(len(ids) + 2)).mean(axis=0)

    def words(self, words: Sequence[str], targets: Sequence[Sequence[int]]) -> np.ndarray:
        """For each target, given as its tokens, the sum of its pieces' vectors."""
        ids, bounds = self.pieces.cut(words)
        used = sorted({token for tokens in targets for token in tokens})
        wanted = [piece for token in used for piece in range(bounds[token], bounds[token + 1])]
        runs, vectors = -(-len(ids) // WINDOW), np.zeros((len(ids) + 1, self._width), np.float32)
        for run in range(runs):
            start, end = len(ids) * run // runs, len(ids) * (run + 1) // runs
            if own := wanted[bisect_left(wanted, start) : bisect_left(wanted, end)]:
                vectors[own] = self._run(ids[start:end], [piece - start + 1 for piece in own])
        # A target with no pieces takes the last row, which stays zero.
        rows = [[p for t in tokens for p in range(bounds[t], bounds[t + 1])] or [-1] for tokens in targets]
        sums = vectors[[own[0] for own in rows]]
        for at, own in enumerate(rows):
            for piece in own[1:]:
                sums[at] += vectors[piece]
        return sums
