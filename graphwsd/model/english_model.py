"""The compiled English model, as a wordnet that is linked to it borrows from it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from graphwsd.arrays import Arrays, Strings
from graphwsd.graph.sources import WORDNET
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.folder import ModelFile
from graphwsd.model.steps import Build, step


class EnglishModel(NamedTuple):
    files: Mapping[str, Arrays]  # none, if the lexicon borrows nothing
    linked: np.ndarray  # the lexicon's synsets that are WordNet 3.0's
    synsets: np.ndarray  # the same, as the English lexicon numbers them


def lent_files(english: Build) -> dict[str, str]:
    """The names of the files that are borrowed, by step. The last two are of WordNet's own examples."""
    files = {name: english[name] for name in ("lexicon_arrays", "definitions", "spread", "counts", "usage")}
    own = [source.name for source in english["example_sources"]].index(WORDNET)
    files |= {name: english[name][own] for name in ("extracts", "encoded")}
    return {name: file.path.name for name, file in files.items()}


@step("english_model", saved=False)
def open_english(lexicon: Lexicon, english_files: dict[str, str], build: Build) -> EnglishModel:
    files = {name: ModelFile(build.folder.path / file) for name, file in english_files.items()}
    theirs = Strings(files["lexicon_arrays"], "offsets").places() if files else {}
    ours = enumerate(Strings(lexicon.arrays, "offsets").all())
    pairs = [(synset, theirs[offset]) for synset, offset in ours if offset and offset in theirs]
    return EnglishModel(files, *np.array(pairs, np.int64).reshape(-1, 2).T)
