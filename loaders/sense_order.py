"""Ranks each word's senses, and names each synset after its first word's sense, as in banco.n.01."""

from collections import defaultdict
from heapq import merge
from itertools import count
from math import inf
from operator import attrgetter

from graphwsd.loaders.borrowing import Shared
from graphwsd.loaders.senses import AFTER_THE_LEXICON, LexiconRows, Sense
from graphwsd.loaders.wordnet_ids import Loaded


def rank_senses(rows: LexiconRows, shared: dict[str, Shared], same: dict[str, tuple[str, int, int]]) -> None:
    """`same` has an English wordnet's counterparts in WordNet. A word may have several entries, as Earth and earth."""
    order, offsets = rows.header.order, {synset.id: synset.offset for synset in rows.synsets}

    def commonest_first(sense: Sense) -> tuple[float, ...]:
        """By its own count, then by its synset's in English, then by how early English words list that synset."""
        english = synset.senses if (synset := shared.get(offsets.get(sense.synset, ""))) else []
        tally, rank = sum(one[2] for one in english), min((one[1] for one in english), default=inf)
        return sense.written[:1].isupper(), -sense.tally, -tally, rank

    def among_entries(sense: Sense) -> tuple[float, ...]:
        rank = sense.rank if order == "shared" else same[sense.key][1] if sense.key in same else inf
        return rank, sense.written[:1].isupper()

    words: defaultdict[tuple[str, str], dict[str, list[Sense]]] = defaultdict(dict)
    for sense in rows.senses:
        words[sense.lemma, sense.pos].setdefault(sense.entry, []).append(sense)
    rows.senses = []
    for entries in words.values():
        listed = list(merge(*(sorted(own, key=attrgetter("rank")) for own in entries.values()), key=among_entries))
        ranked = sorted(listed, key=commonest_first) if order == "none" else listed
        first = 1 + AFTER_THE_LEXICON * bool(rows.header.extends)
        rows.senses += (sense._replace(rank=rank) for rank, sense in enumerate(ranked, first))


def name_synsets(rows: LexiconRows, loaded: Loaded) -> None:
    """A reload keeps a synset's name while that is after one of its words, since links rest on names.

    Database files name their own synsets. A synset with no word has its id for a name.
    """
    members = defaultdict(list)
    for sense in rows.senses:
        members[sense.synset].append(sense)
    wanted, taken = {}, set(loaded.synsets.values())
    for synset in rows.synsets:
        old = loaded.old_names.get(synset.id, "")
        if synset.name or not members[synset.id]:
            wanted[synset.id] = synset.name or synset.id
        elif any(old.startswith(f"{sense.lemma}.") for sense in members[synset.id]):
            wanted[synset.id] = old
    names = {}
    for id_, name in wanted.items():
        if name not in taken:
            names[id_] = name
            taken.add(name)
    for at, synset in enumerate(rows.synsets):
        if synset.id not in names:
            first = min(members[synset.id], key=lambda sense: [sense.written] != synset.words[:1], default=None)
            stem = f"{first.lemma}.{first.pos}" if first else synset.id
            numbers = count(first.rank if first and not rows.header.extends else 1)
            names[synset.id] = next(name for number in numbers if (name := f"{stem}.{number:02}") not in taken)
            taken.add(names[synset.id])
        rows.synsets[at] = synset._replace(name=names[synset.id])
