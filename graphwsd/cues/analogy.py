"""SENSE's four kinds of evidence for a verb's sense (Federici, Montemagni and Pirrelli, 2000)."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.readings import Target
from graphwsd.analysis.seeds import CountedSeed, term
from graphwsd.arrays import Arrays, Strings, offsets, strings
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.collocations import Tank, compile_tank
from graphwsd.model.opened import Cue, Model
from graphwsd.model.steps import step

BY_THE_USER = 2  # how a frame is listed; 1 is by the lexicon
PHRASE_GAP = 2  # tokens that may stand between a phrase's words


@step("seeds_by_verb")
def compile_seeds(lexicon: Lexicon, seeds: list[CountedSeed]) -> Arrays:
    rows = sorted(
        (lexicon.sense_ids[seed.key], f"{seed.kind}|{seed.relation}|{seed.text}", times, given, stated)
        for seed, times, given, stated in seeds
        if times > 0
    )
    senses = np.array([row[0] for row in rows], np.int64)
    return {
        "at": offsets(np.bincount(lexicon.lemma_of[senses], minlength=len(lexicon.lemmas))),
        "numbers": np.array([(row[0], *row[2:]) for row in rows], np.int32).reshape(-1, 4),
        **strings("contexts", (row[1] for row in rows)),
    }


@dataclass
class VerbSeeds:
    """One verb's seeds. An array has one item for each of its senses."""

    phrases: list[tuple[int, list[str]]] = field(default_factory=list)
    patterns: dict[tuple[str, str], dict[int, int]] = field(default_factory=dict)  # counts by sense
    stated: set[tuple[int, str, str]] = field(default_factory=set)  # patterns that the user wrote down
    nouns: dict[str, np.ndarray] = field(default_factory=dict)  # by relation: senses, and nouns in the tank
    frames: dict[str, np.ndarray] = field(default_factory=dict)  # attested counts, and listed ones


class Support(NamedTuple):
    """One item a candidate."""

    phrase: np.ndarray
    pattern: np.ndarray
    proportions: np.ndarray
    frame: np.ndarray
    listed_frame: np.ndarray
    stated: np.ndarray
    transfers: np.ndarray  # the number of seeds that could have entered a proportion


class Analogy(Cue):
    name, needs = "analogy", ("seeds_by_verb", "general_tank")
    columns = ("pattern", "proportions", "proportions_per_seed", "frame", "listed_frame")
    steps = (
        compile_seeds,
        compile_tank,
        compile_tank.variant("general_tank", sources="general_sources"),
        compile_tank.variant("domain_tank", sources="sources_with_domain"),
    )

    def __init__(self, model: Model, tank: str = "general_tank") -> None:
        """One new pattern in a tank moves the weights of nearly all verbs. So a wordnet's rankers take the user's
        examples only as seeds, and a correction retags only its own word. The cascade asks for the whole tank."""
        super().__init__(model)
        self._arrays, self._tank = (
            self.files["seeds_by_verb"],
            Tank(self.files["domain_tank" if model.domain else tank]),
        )
        self._seeds = lru_cache(maxsize=3000)(self._read_seeds)
        self._proportions = lru_cache(maxsize=20_000)(self._sum_proportions)

    def _read_seeds(self, lemma: int) -> VerbSeeds:
        seeds, senses = VerbSeeds(), self.lexicon.senses_of(lemma)
        start, end = self._arrays["at"][lemma : lemma + 2].tolist()
        contexts = Strings(self._arrays, "contexts").between(start, end)
        nouns: dict[str, set[tuple[int, int]]] = {}
        for context, (sense, count, given, stated) in zip(
            contexts, self._arrays["numbers"][start:end].tolist(), strict=True
        ):
            (kind, relation, text), own = context.split("|", 2), sense - senses.start
            if kind == "phrase":
                seeds.phrases.append((own, text.split()))
            elif kind == "pattern":
                counts = seeds.patterns.setdefault((relation, text), {})
                counts[own] = counts.get(own, 0) + count
                if stated:
                    seeds.stated.add((own, relation, text))
                if text in self._tank.nouns:
                    nouns.setdefault(relation, set()).add((own, self._tank.nouns[text]))
            else:
                for frame in _frame_readings(text):
                    if frame not in seeds.frames:
                        seeds.frames[frame] = np.zeros((2, len(senses)))
                    both = seeds.frames[frame]
                    both[0, own] += count
                    both[1, own] = max(both[1, own], BY_THE_USER if stated else given)
        seeds.nouns = {relation: np.array(sorted(own)).T for relation, own in nouns.items()}
        return seeds

    def _sum_proportions(self, lemma: int, verb: str, relation: str, noun: str) -> np.ndarray:
        """Two rows for an input pattern: each sense's summed weight, and its number of seeds."""
        (senses, others), size = self._seeds(lemma).nouns[relation], len(self.lexicon.senses_of(lemma))
        weights = self._tank.weights(verb, self._tank.nouns[noun], others)
        return np.array([np.bincount(senses, weights, size), np.bincount(senses, minlength=size)])

    def support(self, batch: Batch) -> Support:
        frames, proportions = np.zeros((2, 2, len(batch)))
        phrase, pattern, stated = np.zeros((3, len(batch)))
        for target, start, size in zip(batch.targets, batch.starts.tolist(), batch.sizes.tolist(), strict=False):
            if target.pos != "v":
                continue
            seeds, own = self._seeds(target.lemma), slice(start, start + size)
            for sense, words in seeds.phrases:
                if _has_phrase(target, words):
                    phrase[start + sense] = max(phrase[start + sense], len(words))
            for relation, noun in target.syntax.patterns(target.head, target.tokens):
                for sense, count in seeds.patterns.get((relation, noun), {}).items():
                    pattern[start + sense] += count
                    stated[start + sense] += (sense, relation, noun) in seeds.stated
                if relation in seeds.nouns and noun in self._tank.nouns:
                    proportions[:, own] += self._proportions(target.lemma, target.form, relation, noun)
            if self.reads_tree(target) and (frame := _known_frame(target, seeds)):
                frames[:, own] = seeds.frames[frame]
        found = Support(phrase, pattern, proportions[0], frames[0], frames[1], stated, proportions[1])
        batch.notes[self.name] = found
        return found

    def features(self, batch: Batch) -> np.ndarray:
        found = self.support(batch)
        return np.column_stack(
            [
                np.log1p(found.pattern),
                batch.shares(found.proportions),
                batch.shares(found.proportions / (found.transfers + 1)),
                np.log1p(found.frame),
                found.listed_frame > 0,
            ]
        )

    def shift(self, batch: Batch) -> np.ndarray:
        """A logit for a phrase or pattern that the user wrote down. The paper gives these full credit."""
        found: Support = batch.notes[self.name]
        return 8.0 * ((found.phrase > 0) & (found.phrase == batch.highest(found.phrase))) + 4.0 * (found.stated > 0)

    def because(self, batch: Batch, candidate: int) -> str | None:
        found: Support = batch.notes[self.name]
        for kind in Support._fields[:4]:
            scores = getattr(found, kind)
            if scores[candidate] and scores[batch.candidates(batch.owners[candidate])].min() < scores[candidate]:
                return self.describe(batch, candidate, kind)
        return None

    def describe(self, batch: Batch, candidate: int, kind: str) -> str:
        """The seeds behind one kind of evidence for a candidate that has some."""
        target = batch.targets[batch.owners[candidate]]
        seeds, sense = self._seeds(target.lemma), candidate - batch.starts[batch.owners[candidate]]
        patterns = target.syntax.patterns(target.head, target.tokens)
        if kind == "phrase":
            phrases = [words for own, words in seeds.phrases if own == sense and _has_phrase(target, words)]
            longest = max(phrases, key=len)
            return f'the fixed phrase "{" ".join(longest)}" is a seed of this sense'
        if kind == "pattern":
            counts = [(seeds.patterns.get(pattern, {}).get(sense, 0), pattern) for pattern in patterns]
            count, pattern = max(counts)
            return f"the identical pattern {term(target.form, *pattern)} is a seed of this sense (examples: {count})"
        if kind == "frame":
            frame = _known_frame(target, seeds).lstrip("~=")
            return (
                f"the frame {frame} is a seed of this sense (examples: {batch.notes[self.name].frame[candidate]:.0f})"
            )
        tank, best = self._tank, []
        for relation, noun in patterns:
            if relation in seeds.nouns and noun in tank.nouns:
                others = seeds.nouns[relation][1, seeds.nouns[relation][0] == sense]
                weights = tank.weights(target.form, tank.nouns[noun], others)
                best += [(weights.max(), relation, noun, int(others[weights.argmax()]))] if len(others) else []
        _, relation, noun, other = max(best)
        pivot, seed_noun = tank.heaviest_pivot(target.form, tank.nouns[noun], other), tank.noun_name(other)
        return (
            f"{term(*pivot, seed_noun)} : {term(*pivot, noun)} = "
            f"{term(target.form, relation, seed_noun)} : {term(target.form, relation, noun)}"
        )


@lru_cache(maxsize=4096)
def _frame_readings(frame: str) -> tuple[str, ...]:
    """A frame as it is, with any preposition, and with its obliques taken for adjuncts."""
    parts = frame.split("+")
    any_preposition = "+".join(sorted({part.partition(":")[0] for part in parts}))
    core = "+".join(part for part in parts if not part.startswith("obl")) or "none"
    return frame, f"~{any_preposition}", f"={core}"


def _known_frame(target: Target, seeds: VerbSeeds) -> str:
    readings = _frame_readings(target.syntax.frame(target.head, target.tokens))
    return next(filter(seeds.frames.__contains__, readings), "")


def _has_phrase(target: Target, words: list[str]) -> bool:
    """Whether the phrase's words stand around the verb in order, each as written or as a lemma."""
    own = re.split("[_ ]", target.form)
    if words == own:
        return True
    sentence, middle = target.syntax.sentence, words.index(own[0]) if own[0] in words else 0
    for side, way in ((words[middle + 1 :], 1), (words[:middle][::-1], -1)):
        at = target.head
        for word in side:
            near = (t for t in range(at + way, at + way * (PHRASE_GAP + 2), way) if 0 <= t < len(sentence.words))
            at = next((t for t in near if word in (sentence.lemmas[t], sentence.words[t].lower())), -1)
            if at < 0:
                return False
    return True
