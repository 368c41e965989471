"""Coarse categories: WordNet's supersenses, a broad set, or the user's own mapped by density."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.lexicon.cover import Coverage, Node, greedy_cover
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.lexicon.sense_names import parse_name
from graphwsd.tagging.named_senses import NamedSenses

BUILT_IN = ("supersense", "broad")

# In the spirit of the LDOCE codes that the density paper tags with. A noun takes the first that is above it.
_BROAD = {
    "human": ["person.n.01", "homo.n.02"],
    "collective human": ["social_group.n.01", "people.n.01"],
    "food": ["food.n.01", "food.n.02"],
    "animal": ["animal.n.01", "animal_group.n.01"],
    "plant": ["plant.n.02", "plant_part.n.01", "vegetation.n.01", "fungus.n.01"],
    "place": ["location.n.01", "geological_formation.n.01", "body_of_water.n.01", "land.n.04"],
    "substance": ["matter.n.03", "agent.n.03"],
    "abstraction": ["abstraction.n.06", "process.n.06"],
    "solid": ["object.n.01", "thing.n.12"],
}

CategoryNouns = tuple[tuple[str, tuple[str, ...]], ...]  # each category's name and nouns


def read_categories(path: str | Path, encoding: str = "utf-8") -> CategoryNouns:
    """A table with a category and one or more nouns on each row."""
    from graphwsd.formats.tables import read_table

    if not Path(path).exists():
        raise InputError(f"The categories {str(path)!r} are not supersense, broad, or a file that exists.")
    found: dict[str, list[str]] = {}
    columns = {"category": ["name"], "nouns": ["noun", "words", "word", "examples"]}
    for line, row in read_table(path, columns=columns, required=list(columns), encoding=encoding):
        cell = row["nouns"]
        nouns = [noun.strip() for noun in re.split("[,;]" if re.search("[,;]", cell) else r"\s", cell)]
        if not row["category"] or not any(nouns):
            raise InputError(f"{path}, line {line}: a row needs a category and at least one noun.")
        found.setdefault(row["category"], []).extend(filter(None, nouns))
    if not found:
        raise InputError(f"{path} has no category under its header.")
    return tuple((name, tuple(nouns)) for name, nouns in found.items())


class Categories:
    def __init__(self, lexicon: Lexicon, scheme: str | CategoryNouns) -> None:
        self._lexicon, self._scheme, self._named = lexicon, scheme, NamedSenses(lexicon)
        self._roots: dict[int, tuple[float, str]] = {}  # a synset's priority and category
        if scheme == "broad":
            ids, roots = lexicon.names.places(), [(c, root) for c, own in _BROAD.items() for root in own]
            self._roots = {ids[root]: (-at, name) for at, (name, root) in enumerate(roots) if root in ids}
        elif not isinstance(scheme, str):
            for name, nouns in scheme:
                for synset, density in self._generalize(name, nouns).items():
                    self._roots[synset] = max((density, name), self._roots.get(synset, (0.0, "")))
        self.of = lru_cache(maxsize=30_000)(self._category)

    def _generalize(self, category: str, nouns: Sequence[str]) -> Mapping[int, float]:
        """The cover of a category's nouns. A noun that it leaves out stands for its first sense."""
        lexicon, arrays = self._lexicon, self._lexicon.arrays
        senses = {entry_form(noun): self._synsets(category, noun) for noun in nouns}
        above = {noun: {top: () for synset in own for top in lexicon.above(synset)} for noun, own in senses.items()}
        synsets = {synset for own in above.values() for synset in own}
        nodes = {s: Node(lexicon.names[s], int(arrays["area"][s]), float(arrays["branching"][s])) for s in synsets}
        cover = greedy_cover(senses, Coverage(nodes, above))
        covered = {noun for generalization in cover for noun in generalization.covers}
        alone = {own[0]: 1 / nodes[own[0]].area for noun, own in senses.items() if noun not in covered}
        return alone | {synset: density for synset, density, _ in cover}

    def _synsets(self, category: str, noun: str) -> list[int]:
        """Those of a noun in any form, or the one that a sense key or a synset's name stands for."""
        lexicon = self._lexicon
        if entries := lexicon.entries(reversed(lexicon.inflections.bases(entry_form(noun), "n")), "n"):
            return lexicon.synset[lexicon.senses_of(entries[0][1])].tolist()
        for sense in self._named.senses(parse_name(noun)):
            if sense.pos == "n":
                return [int(lexicon.synset[lexicon.sense_ids[sense.key]])]
        raise InputError(f"{noun!r}, in the category {category!r}, is no noun of {lexicon.name}. Replace it.")

    def _category(self, sense: int) -> str | None:
        lexicon = self._lexicon
        supersense = lexicon.describe(sense).category
        if self._scheme == "supersense":
            return supersense
        found = [self._roots[top] for top in lexicon.above(int(lexicon.synset[sense])) if top in self._roots]
        is_noun = self._scheme == "broad" and (supersense or "").startswith("noun.")
        return max(found)[1] if found else "abstraction" if is_noun else None

    def likeliest(self, senses: Sequence[int], probabilities: Sequence[float]) -> str | None:
        """A category's probability is the sum over its senses."""
        sums: dict[str | None, float] = {}
        for sense, probability in zip(senses, probabilities, strict=True):
            category = self.of(sense)
            sums[category] = sums.get(category, 0.0) + probability
        return max(sums, key=sums.__getitem__)
