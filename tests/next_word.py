"""A whole cue, which test_cues.py adds: how often a sense's examples are followed by a word of this length."""

import numpy as np

from graphwsd.arrays import Strings
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step

LONGEST = 30


@step("next_lengths")
def count_lengths(lexicon, examples):
    lengths = [
        len(text[end:].split()[0])
        for arrays in examples.extracts
        for text, end in zip(map(Strings(arrays, "texts").__getitem__, arrays["sentence"]), arrays["end"], strict=True)
    ]
    counts = np.zeros((len(lexicon.synset), LONGEST), np.int32)
    np.add.at(counts, (examples.senses, np.array(lengths)[examples.numbers]), 1)
    return {"counts": counts}


class NextWord(Cue):
    name, steps, needs, columns = "next_word", (count_lengths,), ("next_lengths",), ("share",)

    def features(self, batch):
        lengths = np.array([len(target.syntax.sentence.words[target.head + 1]) for target in batch.targets])
        return batch.shares(self.files["next_lengths"]["counts"][batch.senses, lengths[batch.owners]])[:, None]

    def because(self, batch, candidate):
        return "a word of this length follows its examples"
