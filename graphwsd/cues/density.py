"""The density paper's distributions over noun senses, and their back-off."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.syntax import log_dice, slot_id, slot_name
from graphwsd.arrays import Arrays, Strings, find, pair, rows_of, strings
from graphwsd.lexicon.cover import Coverage, greedy_cover, lexical_probabilities
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.collocations import slots_of
from graphwsd.model.opened import Cue, Model
from graphwsd.model.steps import step

if TYPE_CHECKING:
    from graphwsd.graph.client import Graph

CLASS = 20  # nouns of a slot, the most strongly associated: a class of thousands generalizes to nothing
# The weights of p(l|w,r), p(l|w), p(l|r), p(l) and an even share, in each slot's factor.
BACK_OFF = (0.2, 0.55, 0.1, 0.1, 0.05)


def _classes(lexicon: Lexicon, fills: Sequence[Arrays]) -> dict[str, list[str]]:
    """Each slot's class of nouns."""
    classes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for slot, nouns, counts in slots_of(fills if len(lexicon.arrays["hypernyms"]) else ()):
        for noun, count in zip(nouns, counts, strict=True):
            if f"{noun} n" in lexicon.lemma_ids:
                classes[slot][noun] += count
                totals[noun] += count
    cut = {}
    for slot, own in classes.items():
        if (size := own.total()) and len(own) > 1:
            cut[slot] = sorted(own, key=lambda noun: (-log_dice(own[noun], size, totals[noun]), noun))[:CLASS]
    return cut


@step("density")
def compile_density(lexicon: Lexicon, fills: list[Arrays], graph: "Graph") -> Arrays:
    """Cover each slot's class of nouns, and sum the local distributions."""
    classes, where = _classes(lexicon, fills), {"language": lexicon.language, "lexicon": lexicon.name}
    coverage = Coverage.of_rows(graph.stream("density/coverage", words=sorted(set().union(*classes.values())), **where))
    synsets, ids = lexicon.names.places(), lexicon.sense_ids
    lexical = np.zeros(len(lexicon.synset))
    slots: list[str] = []
    members, chosen = [], []
    for slot, nouns in sorted(classes.items()):
        if cover := greedy_cover(nouns, coverage):
            for noun in sorted({noun for generalization in cover for noun in generalization.covers}):
                members.append(len(slots) << 32 | lexicon.lemma_ids[f"{noun} n"])
                for key, probability in lexical_probabilities(noun, cover, coverage).items():
                    lexical[ids[key]] += probability
            for synset, density, covers in cover:
                chosen.append((len(slots) << 32 | synsets[coverage.nodes[synset].name], density, " ".join(covers)))
            slots.append(slot)
    chosen.sort()
    return {
        "lexical": lexical.astype(np.float32),
        "mass": np.bincount(lexicon.synset, lexical, len(synsets)).astype(np.float32),
        "members": np.sort(np.array(members, np.int64)),
        "chosen": np.array([key for key, _, _ in chosen], np.int64),
        "densities": np.array([density for _, density, _ in chosen], np.float64),
        **strings("covers", (covers for _, _, covers in chosen)),
        **strings("slots", slots),
    }


class Estimates(NamedTuple):
    """One item a candidate, and 0 throughout for a word that is no noun."""

    joint: np.ndarray  # the logarithm of the product over the word's slots
    lexical: np.ndarray  # p(l|w)
    syntactic: np.ndarray  # p(l|r), summed over the word's slots
    general: np.ndarray  # p(l)


class Density(Cue):
    name, needs, columns = "density", ("density",), Estimates._fields
    steps = (
        compile_density.variant("density", sources="general_sources"),
        compile_density.variant("domain_density", sources="domain_sources"),
    )

    def __init__(self, model: Model, in_domain: bool = False) -> None:
        """The rankers learned the general corpus's scores, so only others ask for those of the model's domain."""
        super().__init__(model)
        self._arrays = self.files["domain_density" if in_domain and model.domain else "density"]

    @cached_property
    def _slots(self) -> dict[str, int]:
        return Strings(self._arrays, "slots").places()

    def lexical(self, batch: Batch) -> np.ndarray:
        return batch.shares(self._arrays["lexical"][batch.senses].astype(float))

    def estimates(self, batch: Batch) -> Estimates:
        arrays, language = self._arrays, self.lexicon.language
        filled = [
            (at, slot)
            for at, target in enumerate(batch.targets)
            if target.pos == "n"
            for relation, anchor in target.syntax.slots(target.head, target.tokens)
            if (slot := self._slots.get(slot_id(language, anchor, relation))) is not None
        ]
        targets, slots = np.array(filled, np.int64).reshape(-1, 2).T
        factors, candidates = rows_of(batch.starts, targets)  # one item for each slot and candidate
        items, places = rows_of(self.lexicon.arrays["above.at"], batch.synsets[candidates])
        hits, chosen = find(arrays["chosen"], pair(slots[factors[items]], self.lexicon.arrays["above"][places]))
        batch.notes[self.name] = (candidates[items[hits]], chosen)
        scores = np.bincount(items[hits], arrays["densities"][chosen], len(candidates))
        syntactic = scores / np.maximum(np.bincount(factors, scores, len(targets))[factors], 1e-300)
        in_class = np.zeros(len(targets))  # there p(l|r) over the word's senses is Eq. 3's p(l|w,r)
        in_class[find(arrays["members"], pair(slots, batch.lemmas[targets]))[0]] = 1

        local_weight, lexical_weight, syntactic_weight, general_weight, even_weight = BACK_OFF
        lexical, general = self.lexical(batch), batch.shares(arrays["mass"][batch.synsets].astype(float))
        weak = lexical_weight * lexical + general_weight * general + even_weight / batch.sizes[batch.owners]
        mixed = (local_weight * in_class[factors] + syntactic_weight) * syntactic + weak[candidates]
        in_slots = np.bincount(candidates, minlength=len(batch)) > 0
        joint = np.where(in_slots, np.bincount(candidates, np.log(mixed), len(batch)), np.log(weak))
        return Estimates(joint, lexical, np.bincount(candidates, syntactic, len(batch)), general)

    def features(self, batch: Batch) -> np.ndarray:
        joint, *others = self.estimates(batch)
        return np.column_stack([batch.softmax(joint) - 1 / batch.sizes[batch.owners], *others])

    def because(self, batch: Batch, candidate: int) -> str | None:
        candidates, chosen = batch.notes[self.name]
        form = batch.targets[batch.owners[candidate]].form
        if len(own := chosen[candidates == candidate]):
            best = own[self._arrays["densities"][own].argmax()]
            slot, synset = divmod(int(self._arrays["chosen"][best]), 1 << 32)
            _, _, relation, anchor = Strings(self._arrays, "slots")[slot].split("|", 3)
            nouns = Strings(self._arrays, "covers")[best].split()
            listed = ", ".join(nouns[:8]) + f" and {len(nouns) - 8} more" * (len(nouns) > 8)
            return (
                f'the slot "{slot_name(relation, anchor)}" generalizes to {self.lexicon.names[synset]} '
                f"(density {self._arrays['densities'][best]:.2g}), which covers {listed}"
            )
        if share := self.lexical(batch)[candidate]:
            return f'the slots that "{form}" fills in the corpus give this sense {share:.0%} of their weight'
        return None
