"""SentencePiece's unigram tokenizer, over arrays that a model's file maps and all workers share.

The library's own would take each worker 370 MB for the multilingual vocabulary.
"""

import re
import unicodedata
from itertools import pairwise

import numpy as np
import orjson

from graphwsd.arrays import Arrays

OPENING = "▁"  # what a word's first piece starts with
LONGEST = 16  # characters of a piece
UNKNOWN = -30.0  # the score of a character that no piece has, which is below any piece's
_BREAKS = re.compile(r"[\s\u200b-\u200f\u2581\ufeff\ufffd]+")  # what SentencePiece takes for a space


def unigram_arrays(tokenizer_json: bytes) -> Arrays:
    """The vocabulary in sorted order, and the tokenizer's list of special pieces."""
    settings = orjson.loads(tokenizer_json)
    vocabulary, special = settings["model"]["vocab"], {token["id"] for token in settings["added_tokens"]}
    texts = np.array([text.encode() for text, _ in vocabulary])
    ids = np.array([at for at in np.argsort(texts, kind="stable").tolist() if at not in special], np.int32)
    return {
        "tokenizer": np.frombuffer(orjson.dumps({"added_tokens": settings["added_tokens"]}), np.uint8),
        "vocabulary.unknown": np.array([settings["model"]["unk_id"]], np.int32),
        "vocabulary": texts[ids].view(np.uint8).reshape(len(ids), -1),
        "vocabulary.ids": ids,
        "vocabulary.scores": np.array([score for _, score in vocabulary], np.float32)[ids],
    }


class Unigram:
    def __init__(self, arrays: Arrays) -> None:
        self._unknown = int(arrays["vocabulary.unknown"][0])
        self._texts = arrays["vocabulary"].view(f"S{arrays['vocabulary'].shape[1]}")[:, 0]
        self._ids, self._scores = arrays["vocabulary.ids"], arrays["vocabulary.scores"]

    def of_text(self, text: str) -> list[int]:
        words = filter(None, _BREAKS.split(unicodedata.normalize("NFKC", text)))
        ids = [piece for word in words for _, piece in self.likeliest(OPENING + word)]
        return [piece for before, piece in pairwise([-1, *ids]) if not before == piece == self._unknown]

    def likeliest(self, text: str) -> list[tuple[int, int]]:
        """The start and id of each piece in the cutting with the highest sum of scores, by Viterbi's algorithm."""
        size = len(text)
        spans = [(start, end) for start in range(size) for end in range(start + 1, min(start + LONGEST, size) + 1)]
        parts = np.array([text[start:end].encode(errors="replace") for start, end in spans], self._texts.dtype)
        places = self._texts.searchsorted(parts).clip(max=len(self._texts) - 1)
        known = self._texts[places] == parts
        best, last = [0.0] + [-np.inf] * size, [(0, 0)] * (size + 1)  # for the text up to each place
        columns = known.tolist(), self._ids[places].tolist(), self._scores[places].tolist()
        for (start, end), is_known, piece, score in zip(spans, *columns, strict=True):
            if is_known or end == start + 1:
                total = best[start] + (score if is_known else UNKNOWN)
                if total > best[end]:
                    best[end], last[end] = total, (start, piece if is_known else self._unknown)
        found = [last[size]]
        while found[-1][0]:
            found.append(last[found[-1][0]])
        return found[::-1]
