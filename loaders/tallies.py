"""What a load's sentences and examples add up to: its collocations and its seeds."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from graphwsd.analysis.seeds import Seed
from graphwsd.analysis.syntax import Headword, Syntax, filler_id, is_argument, log_dice, slot_id, slot_name, slot_of
from graphwsd.graph.texts import stored_seeds
from graphwsd.loaders.loading import Load

Collocation = tuple[Headword, str, Headword]  # the anchor, the relation and the filler


def _collocations(syntax: Syntax) -> list[Collocation]:
    words: list[Any] = syntax.headwords
    return [(words[anchor], relation, words[filler]) for anchor, relation, filler in syntax.collocations]


def _pattern(seed: Seed) -> Collocation:
    return Headword(seed.lemma, "v"), seed.relation, Headword(seed.text, "n")


class Tallies:
    """Counts what a load adds and takes away. If it amends a source, only the stored rows that change are rewritten."""

    def __init__(self, load: Load) -> None:
        self._load, self._change, self._language = load, load.change, load.source.base_language
        self._where = {"corpus": load.source.name, "language": self._language, "lexicon": load.source.lexicon}
        self._seen_in: defaultdict[Collocation, list[int]] = defaultdict(list)  # the document of each occurrence
        self._unseen: list[tuple[Collocation, int]] = []
        self._seeds: Counter[Seed] = Counter()  # how many examples attest each
        self._given: set[Seed] = set()

    def add_sentence(self, syntax: Syntax, document: int) -> None:
        for collocation in _collocations(syntax):
            self._seen_in[collocation].append(document)

    def remove_sentence(self, syntax: Syntax, document: int) -> None:
        self._unseen += [(collocation, document) for collocation in _collocations(syntax)]

    def count_seeds(self, seeds: Iterable[Seed], sign: int) -> None:
        for seed in seeds:
            self._seeds[seed] += sign

    def give_seeds(self, seeds: Iterable[Seed]) -> None:
        """Seeds that come with no sentence. Each counts once, however often it is given."""
        self._given.update(seeds)

    def write(self) -> None:
        changed = self._seeds.keys() | self._given
        if self._load.amends:
            self._reopen_seeds(changed)
        self._seeds.update(self._given)
        patterns: Counter[Collocation] = Counter()  # a seed's pattern is in the tank too, even if no sentence has it
        for seed, count in self._seeds.items():
            if seed.kind == "pattern" and count > 0:
                patterns[_pattern(seed)] += count
        for collocation in [*(one for one, _ in self._unseen), *(_pattern(s) for s in changed if s.kind == "pattern")]:
            self._seen_in.setdefault(collocation, [])
        neighbours, totals = self._reopen_fills() if self._load.amends else ({}, Counter())
        for collocation, document in self._unseen:
            with suppress(ValueError):  # the user may have deleted it in Cypher
                self._seen_in[collocation].remove(document)
        counts = {one: neighbours.get(one) or len(seen) or patterns[one] for one, seen in self._seen_in.items()}
        gone = [one for one, count in counts.items() if not count]
        self._write_fills({one: count for one, count in counts.items() if count} if gone else counts, totals)
        self._write_seeds(sorted(seed for seed in changed if self._seeds[seed] > 0))
        self._change.upkeep("remove/unused_slots", sorted({self._ids(one)[0] for one in gone}))
        self._change.upkeep("remove/unused_lemmas", sorted({word.form for one in gone for word in one[::2]}))

    def _ids(self, collocation: Collocation) -> tuple[str, str]:
        """Of its slot, and of its filler in its relation. logDice compares a collocation with the totals of both."""
        anchor, relation, filler = collocation
        return slot_id(self._language, anchor, relation), filler_id(filler, relation)

    def _reopen_seeds(self, changed: set[Seed]) -> None:
        """Count in the stored seeds of the same verbs, and remove those that are to be written again."""
        source, verbs = self._load.source, sorted({seed.lemma for seed in changed})
        stored = stored_seeds(self._load.graph, source.name, verbs) if verbs else []
        for seed, count, given in stored:
            self._seeds[seed] += count - given
            self._given.update([seed] * given)
        rewritten = [seed for seed, _, _ in stored if seed in changed]
        self._change.upkeep("remove/named_seeds", rewritten, **self._where)
        source.seeds -= len(rewritten)

    def _reopen_fills(self) -> tuple[dict[Collocation, int], Counter[str]]:
        """Count in the stored collocations whose count or logDice will change, and remove them.

        Gives the counts of those that only get a new logDice, and the totals of all that stay in the graph.
        """
        stored: dict[Collocation, int] = {}
        changed = set(self._seen_in)
        for slot, form, pos, count, documents in self._about("text/fills_near"):
            (anchor, relation), filler = slot_of(slot), Headword(form, pos)
            stored[anchor, relation, filler] = count
            self._seen_in[anchor, relation, filler][:0] = documents
        totals = Counter(dict(map(tuple, self._about("text/fill_totals"))) if stored else {})
        for collocation, count in stored.items():
            totals.subtract(dict.fromkeys(self._ids(collocation), count))
        rows = ((self._ids(one)[0], *one[2]) for one in sorted(stored))
        self._change.upkeep("remove/named_fills", rows, **self._where)
        return {one: count for one, count in stored.items() if one not in changed}, totals

    def _about(self, name: str) -> list[Any]:
        """The records of a statement about the slots and the fillers of all collocations so far."""
        if not self._seen_in:
            return []
        slots, fillers = (sorted(set(ids)) for ids in zip(*map(self._ids, self._seen_in), strict=True))
        return list(self._load.graph.stream(name, slots=slots, fillers=fillers, **self._where))

    def _write_fills(self, counts: dict[Collocation, int], totals: Counter[str]) -> None:
        """`totals` holds those of the collocations that are not written."""
        for collocation, count in counts.items():
            for one in self._ids(collocation):
                totals[one] += count
        slots = sorted({collocation[:2] for collocation in counts})
        lemmas = {anchor for anchor, _ in slots} | {filler for _, _, filler in counts}
        self._change.write("text/write_lemmas", sorted(lemmas), **self._where)
        named = (
            (
                slot_id(self._language, anchor, relation),
                relation,
                slot_name(relation, anchor.form),
                *anchor,
                anchor.pos == "v" and is_argument(relation),
            )
            for anchor, relation in slots
        )
        self._change.write("text/write_slots", named, **self._where)

        def row(collocation: Collocation) -> tuple[object, ...]:
            count, (slot, filler) = counts[collocation], self._ids(collocation)
            score = round(log_dice(count, totals[slot], totals[filler]), 3)
            return slot, *collocation[2], count, score, self._seen_in[collocation]

        self._change.write("text/write_fills", map(row, sorted(counts)), **self._where)

    def _write_seeds(self, seeds: list[Seed]) -> None:
        source = self._load.source
        rows = (
            (
                seed.key,
                seed.text if seed.kind == "pattern" else "",
                {
                    "kind": seed.kind,
                    "relation": seed.relation or None,
                    "text": seed.text,
                    "count": self._seeds[seed],
                    "given": seed in self._given,
                    "source": source.name,
                },
            )
            for seed in seeds
        )
        self._change.write("text/write_seeds", rows, **self._where)
        source.seeds += len(seeds)
