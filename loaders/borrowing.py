"""Copies to a wordnet what it lacks and the loaded WordNet has, for the synsets that they share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET
from graphwsd.graph.texts import in_parts, stored_seeds
from graphwsd.lexicon.info import base_language
from graphwsd.loaders.hierarchy import nearest
from graphwsd.loaders.senses import ABOVE, LexiconRows, Link, Sense


class Shared(NamedTuple):
    """A synset of the loaded WordNet."""

    definition: str
    supersense: str
    links: list[tuple[str, str]]  # each type and offset
    senses: list[tuple[str, int, int]]  # each key, rank and tally


def read_shared(graph: Graph, offsets: Iterable[str]) -> dict[str, Shared]:
    """By offset, these synsets and all above them."""
    found: dict[str, Shared] = {}
    wanted = set(offsets) - {""}
    while wanted:
        rows = in_parts(graph, "lexicon/to_borrow", "offsets", sorted(wanted), name=WORDNET)
        new = {offset: Shared(text, kind, sorted(links), sorted(own)) for offset, text, kind, links, own in rows}
        found |= new
        wanted = {end for one in new.values() for kind, end in one.links if kind in ABOVE and end not in found}
    return found


def borrow(rows: LexiconRows, shared: dict[str, Shared], of_base: dict[str, str]) -> None:
    """Definitions, supersenses and relations. `of_base` has the names of its base's synsets, by offset."""
    supersenses = 0
    for at, synset in enumerate(rows.synsets):
        if other := shared.get(synset.offset):
            supersenses += bool(other.supersense and not synset.supersense)
            rows.synsets[at] = synset._replace(
                definition=synset.definition or other.definition,
                borrowed=bool(other.definition and not synset.definition),
                supersense=synset.supersense or other.supersense,
            )
    links = list(_links(rows, shared, of_base))
    rows.synset_links += links
    counts = {"definitions": sum(one.borrowed for one in rows.synsets), "supersenses": supersenses}
    if lent := [
        f"{n:,} {what[: -1 if n == 1 else None]}" for what, n in (counts | {"relations": len(links)}).items() if n
    ]:
        rows.notes.append(f"borrowed from {WORDNET}: {', '.join(lent)}")


def _links(rows: LexiconRows, shared: dict[str, Shared], of_base: dict[str, str]) -> Iterator[Link]:
    """Hypernyms for each synset that has none, and each other type of link if the wordnet has none of that type.

    An English wordnet with a hierarchy is a revision of WordNet, so what it lacks was taken out on purpose.
    """
    own_types = {link.type for link in rows.synset_links}
    if base_language(rows.header.language) == "en" and not rows.header.extends and own_types.intersection(ABOVE):
        return
    placed = {link.start for link in rows.synset_links if link.type in ABOVE}
    present = {synset.offset: synset.id for synset in reversed(rows.synsets) if synset.offset} | of_base
    parents = {offset: [end for kind, end in one.links if kind in ABOVE] for offset, one in shared.items()}
    for synset in (synset for synset in rows.synsets if synset.offset in shared):
        links = shared[synset.offset].links
        for kind, end in links:
            if kind not in ABOVE and kind not in own_types and end in present:
                yield Link(kind, synset.id, present[end])
        if synset.id not in placed:
            kind = "INSTANCE_OF" if any(kind == "INSTANCE_OF" for kind, _ in links) else "HYPERNYM"
            yield from (Link(kind, synset.id, present[end]) for end in nearest(synset.offset, parents, present))


def counterparts(rows: LexiconRows, shared: dict[str, Shared]) -> dict[str, tuple[str, int, int]]:
    """By an English sense's key, the key, rank and tally of WordNet's sense with the same word and synset."""
    offsets = {synset.id: synset.offset for synset in rows.synsets}
    found = {}
    for sense in rows.senses:
        if synset := shared.get(offsets.get(sense.synset, "")):
            for one in synset.senses:
                if one[0].rpartition("%")[0] == sense.lemma:
                    found[sense.key] = one
    return found


def borrow_english(graph: Graph, rows: LexiconRows, same: dict[str, tuple[str, int, int]]) -> None:
    """Irregular forms, and the tallies and frames of the `same` senses if the wordnet has none of its own."""
    for lemma, pos, forms in graph.stream("lexicon/irregular", name=WORDNET):
        for form in forms:
            bases = rows.irregular.get(f"{form} {pos}", "").split()
            rows.irregular[f"{form} {pos}"] = " ".join(dict.fromkeys([*bases, lemma]))
    frames: defaultdict[str, list[str]] = defaultdict(list)
    if not any(sense.frames for sense in rows.senses):
        verbs = sorted({sense.lemma for sense in rows.senses if sense.pos == "v"})
        for seed, _, given in stored_seeds(graph, WORDNET, verbs):
            frames[seed.key] += [seed.text] * (given and seed.kind == "frame")
    has_tallies = any(sense.tally for sense in rows.senses)

    def filled(sense: Sense) -> Sense:
        key, _, tally = same[sense.key]
        return sense._replace(tally=sense.tally if has_tallies else tally, frames=sense.frames or frames.get(key, []))

    rows.senses = [filled(sense) if sense.key in same else sense for sense in rows.senses]
