"""The word against each sense's definition, which the user's examples pull by their share of all."""

from collections.abc import Sequence

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays
from graphwsd.encoder.definitions import project, views
from graphwsd.encoder.vectors import SCALE, candidate_cosines, quantise, rounded_unit, unit
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step
from graphwsd.model.weights import Shipped

DEFINED = 0.5  # examples that a definition counts as, against the user's
ALONE = 0.25  # how much a word in another language loses of the vector that its lemma has alone
_ROWS = 4096  # synsets that are mapped at once, to bound memory


@step("definitions")
def compile_definitions(lexicon: Lexicon, gloss_vectors: list[Arrays], tuning: Shipped) -> Arrays:
    """For each synset, the vector that a word in that sense should have, and one of what it is about."""
    frozen, weights = np.concatenate([file["vectors"] for file in gloss_vectors]), tuning.read()
    own_vectors = unit(frozen / np.float32(SCALE) - weights["centre"])
    seen = views(own_vectors, lexicon.arrays["hypernyms"], lexicon.arrays["links"])
    del own_vectors
    known = {name: at for at, name in enumerate(weights["supersense_names"].tolist())}
    supersenses = np.array([known.get(name, len(known)) for name in lexicon.categories])[lexicon.arrays["category"]]
    weights = {**weights, "supersense": np.pad(weights["supersense"], ((0, 1), (0, 0)))}
    parts = [slice(start, start + _ROWS) for start in range(0, len(frozen), _ROWS)]
    mapped, topics = [], []
    for part in parts:
        own = [view[part].astype(np.float32) for view in seen]
        mapped.append(quantise(project(np.hstack(own), supersenses[part], weights)))
        topics.append(quantise(unit(own[0] + 0.7 * own[3] + 0.5 * own[4])))
    return {"mapped": np.concatenate(mapped), "topics": np.concatenate(topics)}


class Definition(Cue):
    name, steps, columns = "definition", (compile_definitions,), ("word", "like_uses")
    needs = ("encoder", "definitions", "example_vectors")

    def contexts(self, batch: Batch) -> Sequence[np.ndarray]:
        """In another language, a word's vector leans to its usual English translation in any sentence. So a part of
        the vector that its lemma has alone is taken out."""
        contexts, arrays = self.model.contexts(batch), self.files["definitions"]
        if not self.model.multilingual:
            return contexts
        alone = arrays["alone"][arrays["alone.rows"][batch.lemmas]] * np.float32(ALONE)
        return [rounded_unit(context - alone) for context in contexts]

    def features(self, batch: Batch) -> np.ndarray:
        contexts, mapped = self.contexts(batch), self.files["definitions"]["mapped"]
        examples = self.files["example_vectors"]
        found = np.column_stack(candidate_cosines(batch, mapped, batch.synsets, *contexts))
        rows = examples["taught.rows"][batch.senses]
        if len(taught := np.flatnonzero(rows)):
            known = examples["means.counts"][examples["means.rows"][batch.senses[taught]]]
            share = examples["taught.counts"][rows[taught]] / (known + DEFINED)
            pull = examples["taught"][rows[taught]] * share[:, None]
            moved = rounded_unit(mapped[batch.synsets[taught]] + pull)
            for column, context in enumerate(contexts):
                found[taught, column] = np.vecdot(moved, context[batch.owners[taught]]) / SCALE**2
        batch.notes[self.name] = found[:, 0]
        return found * self.files["definitions"]["trust"][batch.synsets, None] if self.model.multilingual else found

    def because(self, batch: Batch, candidate: int) -> str | None:
        definition = self.lexicon.describe(int(batch.senses[candidate])).definition
        if self.model.multilingual and not definition:
            return None
        return f'the context fits "{definition}" (similarity {batch.notes[self.name][candidate]:.2f})'
