"""How likely it is that a word has none of the senses that the lexicon lists for it."""

from collections.abc import Mapping

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays
from graphwsd.cues import all_cues
from graphwsd.encoder.vectors import SCALE
from graphwsd.model.opened import Model
from graphwsd.tagging.ranker import logits

NO_SENSE = "no sense fits"
# The cues' columns that say how well one sense fits. None of them changes with the word's other senses.
COLUMNS = {
    "definition": ("word", "like_uses"),
    "examples": ("nearest", "mean", "attested"),
    "graph": ("synonyms", "has_synonyms", "neighbours"),
    "subject": ("nearby", "sentence", "block"),
    "usage": ("mean", "shown"),
}
USERS_OWN = 0.1  # the highest odds against a sense that the user added
NEAREST = 3  # synsets that an explanation names
_ROWS = 8192  # synsets that are compared at once, to bound memory


def columns(scored: Mapping[str, np.ndarray]) -> np.ndarray:
    """`COLUMNS`, out of all that each cue gave."""
    known = {cue.name: cue.columns for cue in all_cues()}
    return np.hstack([scored[name][:, list(map(known[name].index, own))] for name, own in COLUMNS.items()])


def features(
    model: Model, batch: Batch, columns: np.ndarray, probabilities: np.ndarray, supersenses: np.ndarray
) -> np.ndarray:
    """A row for each target. `columns` has `COLUMNS` for each candidate, and `supersenses` a vector for each category.

    The word's vector says which kind of thing it is, such as an artifact or a message. It is a bad sign if no listed
    sense is of that kind.
    """
    starts, winners, vectors = batch.starts[:-1], batch.best(probabilities), model.contexts(batch)[0]
    best = np.maximum.reduceat(np.where(batch.allowed[:, None], columns, -1), starts)
    kinds = vectors.astype(float) @ supersenses.T / SCALE
    kinds -= np.log(np.exp(kinds).sum(axis=1, keepdims=True))
    category = batch.lexicon.arrays["category"][batch.synsets]
    listed = np.zeros(kinds.shape, bool)
    listed[batch.owners[batch.allowed], category[batch.allowed]] = True
    mass = np.log((np.exp(kinds) * listed).sum(axis=1) + 1e-6)
    flags = [(target.pos == "n", target.pos == "v", len(target.tokens) > 1) for target in batch.targets]
    # The encoder knows least of the words that it has to spell in several pieces, so any sense fits those less.
    _, bounds = model.encoder().pieces.cut([target.syntax.sentence.words[target.head] for target in batch.targets])
    capital = batch.lexicon.arrays["capital"][batch.senses[winners]]
    return np.column_stack(
        [best, columns[winners], mass, np.exp(mass), kinds.max(axis=1), flags, capital, np.diff(bounds) > 1]
    )


def outcomes(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As a ranker takes them: for each word a row for "some sense fits", which is all 0, and one for "none does"."""
    rows = np.zeros((len(features), 2, features.shape[1] + 1))
    rows[:, 1] = np.pad(features, ((0, 0), (0, 1)), constant_values=1)
    return rows.reshape(2 * len(features), -1), np.full(len(features), 2)


def odds(weights: Arrays, features: np.ndarray) -> np.ndarray:
    """That no sense fits."""
    fits, misfits = logits(weights, *outcomes(features)).reshape(-1, 2).T
    return np.exp((weights["sharpness"] * (misfits - fits) + weights["prior"]).clip(-50, 50))


def because(model: Model, batch: Batch, target: int, candidate: int) -> list[str]:
    """How badly the likeliest sense fits, and the synsets of the whole lexicon that the use is nearest to."""
    lexicon, table, vector = batch.lexicon, model.files["definitions"]["mapped"], model.contexts(batch)[0][target]
    parts = [table[start : start + _ROWS].astype(np.float32) @ vector for start in range(0, len(table), _ROWS)]
    cosines = np.concatenate(parts) / SCALE**2
    best = lexicon.describe(int(batch.senses[candidate]))
    reasons = [f'the best sense, "{best.definition}", has similarity {cosines[batch.synsets[candidate]]:.2f}']
    cosines[batch.synsets[batch.candidates(target)]] = -1
    cosines[lexicon.synset[lexicon.hidden]] = -1
    for synset in np.argsort(-cosines, kind="stable")[:NEAREST].tolist():
        near = f'{lexicon.names[synset]}, "{lexicon.definitions[synset]}"'
        reasons += [f"the use is near {near} (similarity {cosines[synset]:.2f})"] * bool(cosines[synset] > 0)
    return reasons
