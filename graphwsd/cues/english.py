"""What English says of a sense in another language: the uses of the same synset there, and how common it is."""

from collections.abc import Mapping

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays, Strings, offsets, rows_of, strings
from graphwsd.cues.definition import Definition
from graphwsd.encoder.vectors import SCALE, candidate_cosines, group_means, quantise, row_cosines, unit
from graphwsd.graph.sources import WORDNET
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.english_model import EnglishModel
from graphwsd.model.examples import Quotations
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step

# How far a definition's vector is moved by the synset's examples, its model-written sentences and its neighbours'.
EXAMPLES, SENTENCES, NEIGHBOURS = 0.5, 0.5, 0.3
_WORTH = (1.0, 0.6, 0.015)  # of a unit of each column, roughly, for choosing which to tell


@step("english")
def compile_english(lexicon: Lexicon, english_model: EnglishModel) -> Arrays:
    """For each linked synset that a word must choose: its English words, count and examples, and its vector's move."""
    files, linked, synsets = english_model
    needed = np.isin(linked, lexicon.synset[lexicon.ambiguous])
    rows = np.zeros(len(lexicon.names), np.int32)  # row 0 holds zeros
    rows[linked[needed]] = np.arange(1, needed.sum() + 1)
    if not len(synsets := synsets[needed]):
        return {"rows": rows}
    usage, english = files["usage"], files["lexicon_arrays"]
    shown = np.flatnonzero(usage["rows"])
    sentences = group_means(english["synset"][shown], usage["means"][usage["rows"][shown]], len(english["category"]))
    defined, examples, near = (
        table[synsets] / np.float32(SCALE)
        for table in (files["definitions"]["mapped"], files["spread"]["synsets"], files["spread"]["near"])
    )
    moves = unit(defined + EXAMPLES * examples + SENTENCES * sentences[synsets] + NEIGHBOURS * near) - unit(defined)
    glosses = Strings(english, "glosses")
    return {
        "rows": rows,
        "moves": np.pad(quantise(moves), ((1, 0), (0, 0))),
        "counts": np.pad(files["counts"]["of_synset"][synsets], (1, 0)),
        **strings("words", ["", *(glosses[synset].partition(": ")[0] for synset in synsets.tolist())]),
        **_examples(files, synsets),
    }


def _examples(files: Mapping[str, Arrays], synsets: np.ndarray) -> Arrays:
    """WordNet's own examples of each of these synsets, after an empty row."""
    english, extracted, vectors = files["lexicon_arrays"], files["extracts"], files["encoded"]["vectors"]
    senses, quotations = Strings(english, "keys").places(), Quotations([WORDNET], [extracted])
    owners = english["synset"][[senses[key] for key in Strings(extracted, "keys").all()]][extracted["key"]]
    starts = offsets(np.bincount(owners, minlength=len(english["category"])))
    rows, places = rows_of(starts, synsets)
    examples = np.argsort(owners, kind="stable")[places]
    return {
        "examples": vectors[examples],
        "examples.at": offsets(np.bincount(rows + 1, minlength=len(synsets) + 1)),
        **strings("quoted", map(quotations.quote, examples.tolist())),
    }


class English(Cue):
    name, steps, columns = "english", (compile_english,), ("gain", "nearest", "count")
    needs, multilingual = ("encoder", "english", "definitions"), True

    def features(self, batch: Batch) -> np.ndarray:
        if "moves" not in (arrays := self.files["english"]):
            return np.zeros((len(batch), len(self.columns)))
        rows, words = arrays["rows"][batch.synsets], self.model.cue(Definition).contexts(batch)[0]
        [gain] = candidate_cosines(batch, arrays["moves"], rows, words)
        [defined] = candidate_cosines(batch, self.files["definitions"]["mapped"], batch.synsets, words)
        candidates, examples = rows_of(arrays["examples.at"], rows)
        [cosines], nearer = (
            row_cosines(arrays["examples"], examples, batch.owners[candidates], words),
            np.zeros(len(rows)),
        )
        np.maximum.at(nearer, candidates, cosines - defined[candidates])  # by how much, than the definition
        found = np.column_stack([gain, nearer, np.log1p(arrays["counts"][rows])])
        batch.notes[self.name] = found, words
        return found

    def because(self, batch: Batch, candidate: int) -> str | None:
        arrays = self.files["english"]
        if not (row := arrays["rows"][batch.synsets[candidate]]):
            return None
        (found, vectors), target = batch.notes[self.name], batch.owners[candidate]
        leads, words = (
            (found[candidate] - found[batch.candidates(target)].mean(axis=0)) * _WORTH,
            Strings(arrays, "words")[row],
        )
        if leads.max() <= 0:
            return None
        if self.columns[leads.argmax()] == "count":
            return f'in English it is "{words}" (tagged uses in SemCor: {arrays["counts"][row]})'
        if found[candidate, self.columns.index("nearest")]:
            start, end = arrays["examples.at"][row : row + 2]
            cosines = arrays["examples"][start:end] @ vectors[target] / SCALE**2
            quoted = Strings(arrays, "quoted")[start + cosines.argmax()]
            return f"the nearest English example is {quoted}, at similarity {cosines.max():.2f}"
        return f'the context is like English ones of "{words}" or of related senses'
