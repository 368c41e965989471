"""Sense-tagged examples as arrays. Each source is extracted once, and cues compile from them all."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

import numpy as np

from graphwsd.analysis.identity import letter_ranges, letters_hash
from graphwsd.analysis.readings import passed_over
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays, Strings, offsets, ragged, rows_of, strings
from graphwsd.cues.collocations import local_features
from graphwsd.cues.topic import stems
from graphwsd.lexicon.lexicon import Lexicon

QUOTED = 45  # characters on each side of an example's word


def extract(sentences: Iterable[tuple[str, int, Sentence]]) -> Arrays:
    """From each sentence's document, block and parse. Nothing here depends on the lexicon."""
    keys: dict[str, int] = {}
    documents: dict[str, int] = {}
    rows, features, passed, letters = [], [], [], []
    texts: list[str] = []
    words, prints = [], []
    for document, block, sentence in sentences:
        if not sentence.marks:
            continue
        syntax = Syntax(sentence)
        for mark in sentence.marks:
            key, place = (
                keys.setdefault(mark.senses[0], len(keys)),
                documents.setdefault(document, len(documents)),
            )
            span = sentence.spans[mark.tokens[0]][0], sentence.spans[mark.tokens[-1]][1]
            rows.append((key, len(texts), place, block, *span, mark.order))
            features.append(list(local_features(syntax, mark.tokens, mark.pos)))
            passed.append(passed_over(syntax, mark))
            letters.append(letter_ranges(sentence, mark.tokens))
        texts.append(sentence.text)
        words.append(stems(sentence))
        prints.append(letters_hash(sentence))
    columns = np.array(rows, np.int32).reshape(-1, 7).T
    return {
        **dict(zip(("key", "sentence", "document", "block", "start", "end", "order"), columns, strict=True)),
        "fingerprints": np.array(prints, np.int64),
        **ragged("features", features),
        **ragged("passed", passed),
        **ragged("letters", letters),
        **ragged("stems", words),
        **strings("keys", keys),
        **strings("documents", documents),
        **strings("texts", texts),
    }


class Quotations:
    """The sentences behind examples, which are numbered through all of a lexicon's sources."""

    def __init__(self, extracts: Sequence[tuple[str, Arrays]]) -> None:
        self.extracts = extracts
        self.starts = offsets([len(arrays["key"]) for _, arrays in extracts]).tolist()

    def quote(self, example: int) -> str:
        at = bisect_right(self.starts, example) - 1
        (source, arrays), row = self.extracts[at], example - self.starts[at]
        text, start, end = (
            Strings(arrays, "texts")[arrays["sentence"][row]],
            arrays["start"][row],
            arrays["end"][row],
        )
        before, after = text[:start], text[end:]
        if len(before) > QUOTED:
            before = "… " + before[-QUOTED:].partition(" ")[2]
        if len(after) > QUOTED:
            after = after[:QUOTED].rpartition(" ")[0] + " …"
        return '"' + " ".join(f"{before}[{text[start:end]}]{after}".split()) + f'" ({source})'


class Examples(Quotations):
    """The examples that cues compile from. `kept` leaves out those that are overruled or held out."""

    def __init__(self, lexicon: Lexicon, extracts: Sequence[tuple[str, Arrays]], kept: np.ndarray):
        super().__init__(extracts)
        ids = lexicon.sense_ids
        senses = [np.array([ids[key] for key in Strings(a, "keys").all()], np.int64)[a["key"]] for _, a in extracts]
        self.numbers = np.flatnonzero(kept)
        self.senses = np.concatenate([np.zeros(0, np.int64), *senses])[self.numbers]
        self._source = np.searchsorted(self.starts, self.numbers, "right") - 1

    def of(self, *sources: str) -> np.ndarray:
        """For each example, whether it comes from one of these sources."""
        return np.array([name in sources for name, _ in self.extracts], bool)[self._source]

    def values(self, name: str, by_sentence: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """A ragged column as the example of each value, and the value."""
        owners, values = [np.zeros(0, np.int64)], [np.zeros(0, np.uint32)]
        for at, (_, arrays) in enumerate(self.extracts):
            own = np.flatnonzero(self._source == at)
            rows = self.numbers[own] - self.starts[at]
            examples, places = rows_of(arrays[f"{name}.at"], arrays["sentence"][rows] if by_sentence else rows)
            owners.append(own[examples])
            values.append(arrays[name][places])
        return np.concatenate(owners), np.concatenate(values)
