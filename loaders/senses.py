"""The rows that every source of senses is read into, and how they are written to the graph."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from graphwsd.graph import clearing
from graphwsd.graph.client import Graph
from graphwsd.graph.journal import Change
from graphwsd.graph.sources import Source
from graphwsd.loaders.loading import refuse_orphans

_ABOVE = ("HYPERNYM", "INSTANCE_OF")


class Synset(NamedTuple):
    id: str  # WordNet's offset, such as 08420278-n, or else the name
    name: str
    pos: str
    words: list[str]
    definition: str
    supersense: str
    examples: list[str]


class Sense(NamedTuple):
    key: str
    lemma: str
    pos: str
    synset: str
    written: str  # the lemma with its capitals
    rank: int
    tally: int  # how often WordNet's own concordance has it
    frames: list[str]


class Link(NamedTuple):
    type: str
    start: str
    end: str


@dataclass
class LexiconRows:
    synsets: list[Synset] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    synset_links: list[Link] = field(default_factory=list)
    sense_links: list[Link] = field(default_factory=list)
    irregular: dict[str, str] = field(default_factory=dict)  # as Inflections takes it


def write_lexicon(graph: Graph, change: Change, source: Source, rows: LexiconRows, replaces: bool) -> None:
    """Stage `rows` as all the senses of `source`. A link's end may be the name of another source's synset.

    A reload updates senses in place, so examples and users' links stay.
    """
    where = {"name": source.name, "lexicon": source.lexicon}
    names = {synset.id: synset.name for synset in rows.synsets}
    links = sorted((kind, names[start], names.get(end, end)) for kind, start, end in rows.synset_links)
    old_senses, old_synsets = graph.read("lexicon/owned", name=source.name)[0].values() if replaces else ([], [])
    lost_senses = sorted(set(old_senses) - {sense.key for sense in rows.senses})
    lost_synsets = sorted(set(old_synsets) - set(names.values()))
    lost = {"senses": lost_senses, "synsets": lost_synsets, "passing": clearing.DERIVED}
    refuse_orphans(source.name, graph.read("sources/links_to_senses", **lost, **where))
    measured = set(names.values())
    if source.name != source.lexicon:
        ends = [*old_synsets, *(end for kind, _, end in links if kind in _ABOVE)]
        measured |= {row["name"] for row in graph.read("density/above", names=ends, lexicon=source.lexicon)}

    clearing.unlink(change, "sense", old_senses, **where)
    clearing.unlink(change, "synset", old_synsets, **where)
    clearing.delete(change, "sense", lost_senses, **where)
    clearing.delete(change, "synset", lost_synsets, **where)
    if lost_senses:  # or they would keep the words of those senses in the graph
        change.run("remove/all_weighed", **where)

    synsets = (
        {
            "name": synset.name,
            "offset": synset.id if source.kind == "wordnet" else None,
            "pos": synset.pos,
            "words": synset.words,
            "definition": synset.definition,
            "supersense": synset.supersense or None,
            "examples": synset.examples,
            "source": source.name,
        }
        for synset in rows.synsets
    )
    change.write("lexicon/write_synsets", synsets, **where)
    irregular = defaultdict(list)
    for inflected, bases in rows.irregular.items():
        form, pos = inflected.split()
        for base in bases.split():
            irregular[base, pos].append(form)
    senses = (
        (
            sense.lemma,
            sense.pos,
            names[sense.synset],
            {
                "key": sense.key,
                "written": sense.written,
                "rank": sense.rank,
                "count": sense.tally,
                "irregular": irregular.get((sense.lemma, sense.pos)),
                "source": source.name,
            },
        )
        for sense in rows.senses
    )
    lemmas = dict.fromkeys((sense.lemma, sense.pos) for sense in rows.senses)
    change.write("text/write_lemmas", lemmas, language=source.base_language)
    change.write("lexicon/write_senses", senses, language=source.base_language, **where)
    change.write("lexicon/write_synset_links", links, **where)
    change.write("lexicon/write_sense_links", rows.sense_links, **where)
    change.upkeep("density/measure", sorted(measured), **where)
    source.senses, source.synsets = len(rows.senses), len(rows.synsets)
