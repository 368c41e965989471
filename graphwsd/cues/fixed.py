"""The senses that the caller fixed, which inform the words around them."""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.encoder.vectors import SCALE
from graphwsd.model.opened import Cue

SAME = 1.5  # logits for a synset that is fixed elsewhere in the block
RELATED = 2.0  # logits for each unit of similarity between two senses' topics, in one sentence
UNRELATED = 0.2  # the similarity below which topics have nothing in common
FADING = 0.5  # of a fixed sense's say, with each sentence between the two words


class Fixed(Cue):
    name = "fixed"

    def shift(self, batch: Batch) -> np.ndarray | None:
        if not batch.fixed:
            return None
        shift, causes = np.zeros(len(batch)), np.full(len(batch), -1)
        sentences, blocks = batch.sentence_of[batch.owners], batch.block_of[batch.owners]
        topics = self.files.get("definitions", {}).get("topics", np.zeros((0, 0)))
        own = topics[batch.synsets].astype(np.float32) if len(topics) else None
        for sentence, sense in batch.fixed:
            synset = self.lexicon.synset[sense]
            pull = SAME * (batch.synsets == synset)
            if own is not None:
                similarity = (own @ topics[synset].astype(np.float32) / SCALE**2 - UNRELATED).clip(min=0)
                pull = np.maximum(pull, RELATED * similarity * FADING ** np.abs(sentences - sentence))
            stronger = (pull > shift) & (blocks == batch.block_of_sentence[sentence])
            shift[stronger], causes[stronger] = pull[stronger], sense
        batch.notes[self.name] = causes
        return shift

    def because(self, batch: Batch, candidate: int) -> str | None:
        if (sense := int(batch.notes[self.name][candidate])) < 0:
            return None
        fixed = self.lexicon.describe(sense)
        return f'it goes with the sense that you fixed, {fixed.sense}: "{fixed.definition}"'
