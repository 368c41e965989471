"""The word against the examples of each sense's synonyms, and of synsets up to two relations away."""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays
from graphwsd.encoder.definitions import adjacency
from graphwsd.encoder.vectors import candidate_cosines, group_means, quantise, unit
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Examples
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step


@step("spread")
def compile_spread(lexicon: Lexicon, definitions: Arrays, examples: Examples, vectors: np.ndarray) -> Arrays:
    """What examples say beyond their own sense: of its synset, its graph neighbours, and its word's topic."""
    senses, topics = examples.senses, definitions["topics"]
    size, links = len(lexicon.names), lexicon.arrays["links"]
    step = adjacency(np.concatenate([links, links[:, ::-1]]), size)
    found = group_means(lexicon.synset[senses], vectors, size)
    arrays = {"synsets": quantise(found)}
    found = step @ found
    further = step @ unit(found, out=found)
    found += unit(further, out=further)
    del further
    arrays["near"] = quantise(unit(found, out=found))
    counts = np.bincount(senses, minlength=len(lexicon.synset))
    found = group_means(lexicon.lemma_of, topics[lexicon.synset], len(lexicon.lemmas), counts + 0.5)
    found /= 1 + np.bincount(lexicon.lemma_of, counts)[:, None].astype(np.float32) / 150  # common words say less
    return arrays | {"words": quantise(found)}


class Neighbours(Cue):
    name, needs, multilingual = "graph", ("encoder", "spread"), False
    # The user's examples stay out, or each would change the scores of words all around it.
    steps = (compile_spread.variant("spread", example_sources="reference_sources"),)
    columns = ("synonyms", "has_synonyms", "neighbours", "has_neighbours")

    def features(self, batch: Batch) -> np.ndarray:
        words = self.model.contexts(batch)[0]
        own, near = (
            candidate_cosines(batch, self.files["spread"][name], batch.synsets, words)[0]
            for name in ("synsets", "near")
        )
        return np.column_stack([own, own != 0, near, near != 0])

    def because(self, batch: Batch, candidate: int) -> str | None:
        synset, links = batch.synsets[candidate], self.lexicon.arrays["links"]
        around = np.unique([synset, *links[links[:, 0] == synset, 1], *links[links[:, 1] == synset, 0]])
        cosines = self.files["spread"]["synsets"][around] @ self.model.contexts(batch)[0][batch.owners[candidate]]
        names = [self.lexicon.names[around[at]] for at in np.argsort(-cosines)[:3] if cosines[at] > 0]
        return f"the context is like those of the related {', '.join(names)}" if names else None
