"""The words that other languages' wordnets have for WordNet 3.0's synsets. Their definitions and examples stay out."""

import random
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

UNUSED = {"eng", "epo", "gla", "gle", "lat", "vol"}  # the base model knows little of these, English aside
FEWEST = 3500  # senses of a language


class Translations:
    """One language's words. Synsets are numbered as in the English lexicon."""

    def __init__(self) -> None:
        self.words: dict[int, list[str]] = defaultdict(list)
        self.synsets: dict[str, list[int]] = defaultdict(list)

    def add(self, synset: int, word: str) -> None:
        if word and word not in self.words[synset]:
            self.words[synset].append(word)
            self.synsets[word.lower()].append(synset)

    def word_for(self, synset: int) -> str | None:
        return random.choice(words) if (words := self.words.get(synset)) else None


def read_translations(corpora: Path, synsets: Mapping[str, int]) -> dict[str, Translations]:
    """By three-letter code, from NLTK's folder of corpora. `synsets` gives the number of each offset."""
    found: dict[str, Translations] = defaultdict(Translations)
    for file in sorted([*corpora.glob("omw-1.4/*/wn-data-*.tab"), *corpora.glob("extended_omw/wikt/wn-wikt-*.tab")]):
        if (language := file.stem.rpartition("-")[2]) in UNUSED:
            continue
        for row in (line.split("\t") for line in file.read_text("utf-8").splitlines()):
            if len(row) > 2 and row[1].endswith("lemma") and row[0] in synsets:
                found[language].add(synsets[row[0]], row[2].replace("_", " ").replace("+", "").strip())
    return {language: own for language, own in found.items() if sum(map(len, own.words.values())) >= FEWEST}
