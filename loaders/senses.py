"""The rows that every source of senses is read into, and how they are written to the graph."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from graphwsd.graph import clearing
from graphwsd.graph.client import Graph
from graphwsd.graph.journal import Change
from graphwsd.graph.sources import Source, semcor_name
from graphwsd.loaders.loading import refuse_orphans

ABOVE = ("HYPERNYM", "INSTANCE_OF")
AFTER_THE_LEXICON = 100  # added to the ranks of an extension's senses


class Synset(NamedTuple):
    id: str  # in its file
    name: str
    pos: str
    words: list[str]
    definition: str
    supersense: str
    examples: list[str]
    offset: str = ""  # of the same synset in WordNet 3.0, such as 08420278-n
    ili: str = ""
    borrowed: bool = False  # its definition is WordNet 3.0's


class Sense(NamedTuple):
    key: str
    lemma: str
    pos: str
    synset: str
    written: str  # the lemma with its capitals
    rank: int
    tally: int  # how often WordNet's own concordance has it
    frames: list[str]
    id: str = ""  # WN-LMF's ids of the sense and of its entry, by which extensions refer to them
    entry: str = ""


class Link(NamedTuple):
    type: str
    start: str
    end: str


class Header(NamedTuple):
    """What a wordnet's file says of it."""

    id: str = ""  # database files have none
    version: str = ""
    language: str = "en"
    licence: str = ""
    extends: str = ""  # the id and version of its base, as in oewn:2024
    # The senses' ranks are final, are numbers that a word's entries share, count within each entry, or mean nothing.
    order: Literal["final", "shared", "entry", "none"] = "final"


@dataclass
class LexiconRows:
    synsets: list[Synset] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    synset_links: list[Link] = field(default_factory=list)
    sense_links: list[Link] = field(default_factory=list)
    irregular: dict[str, str] = field(default_factory=dict)  # as Inflections takes it
    header: Header = Header()
    examples: list[tuple[str, str]] = field(default_factory=list)  # of a sense or a base's synset, each after that id
    notes: list[str] = field(default_factory=list)  # for the user, such as what was left out

    def leave_out(self, what: str, names: list[str]) -> None:
        """Note that these were left out."""
        if names:
            self.notes.append(f"left out {what}: {len(names):,}, such as {names[0][:80]!r}")


def write_lexicon(
    graph: Graph, change: Change, source: Source, rows: LexiconRows, replaces: bool, has_semcor_copy: bool = False
) -> None:
    """Stage `rows` as all the senses of `source`. Another source's synset is given by its name.

    A reload updates senses in place, so examples and users' links stay. The caller clears the copy of SemCor.
    """
    where = {"name": source.name, "lexicon": source.lexicon}
    names = {synset.id: synset.name for synset in rows.synsets}
    links = sorted((kind, names.get(start, start), names.get(end, end)) for kind, start, end in rows.synset_links)
    old_senses, old_synsets = graph.read("lexicon/owned", name=source.name)[0].values() if replaces else ([], [])
    lost_senses = sorted(set(old_senses) - {sense.key for sense in rows.senses})
    lost_synsets = sorted(set(old_synsets) - set(names.values()))
    lost = {"senses": lost_senses, "synsets": lost_synsets, "passing": clearing.DERIVED}
    owners = [source.name, *[semcor_name(source.name)] * has_semcor_copy]
    refuse_orphans(source.name, graph.read("sources/links_to_senses", owners=owners, **lost, **where))
    measured = set(names.values())
    if source.name != source.lexicon:
        linked = clearing.unlink_base(graph, change, **where) if replaces and source.kind == "wordnet" else []
        ends = [*old_synsets, *linked, *(end for kind, _, end in links if kind in ABOVE)]
        measured |= {row["name"] for row in graph.read("density/above", names=ends, lexicon=source.lexicon)}

    clearing.unlink(change, "sense", old_senses, **where)
    clearing.unlink(change, "synset", old_synsets, **where)
    clearing.delete(change, "sense", lost_senses, **where)
    clearing.delete(change, "synset", lost_synsets, **where)
    if lost_senses:  # or they would keep the words of those senses in the graph
        change.run("remove/all_weighed", **where)

    change.write("lexicon/write_synsets", (_synset_properties(synset, source) for synset in rows.synsets), **where)
    lemmas = dict.fromkeys((sense.lemma, sense.pos) for sense in rows.senses)
    change.write("text/write_lemmas", lemmas, language=source.base_language)
    change.write("lexicon/write_senses", _sense_rows(rows, names, source), language=source.base_language, **where)
    change.write("lexicon/write_synset_links", links, **where)
    change.write("lexicon/write_sense_links", rows.sense_links, **where)
    change.upkeep("density/measure", sorted(measured), **where)
    source.senses, source.synsets = len(rows.senses), len(rows.synsets)


def _synset_properties(synset: Synset, source: Source) -> dict[str, Any]:
    properties: dict[str, Any] = {
        "name": synset.name,
        "offset": synset.offset or None,
        "pos": synset.pos,
        "words": synset.words,
        "definition": synset.definition,
        "supersense": synset.supersense or None,
        "examples": synset.examples,
        "source": source.name,
    }
    if source.kind == "wordnet":
        file_id = None if synset.id == synset.offset else synset.id
        properties |= {"ili": synset.ili or None, "fileId": file_id, "borrowed": synset.borrowed or None}
    return properties


def _sense_rows(rows: LexiconRows, names: dict[str, str], source: Source) -> Iterator[tuple[object, ...]]:
    irregular = defaultdict(list)
    for inflected, bases in rows.irregular.items():
        form, pos = inflected.split()
        for base in bases.split():
            irregular[base, pos].append(form)
    for sense in rows.senses:
        properties = {
            "key": sense.key,
            "written": sense.written,
            "rank": sense.rank,
            "count": sense.tally,
            "irregular": irregular.get((sense.lemma, sense.pos)),
            "source": source.name,
        }
        if source.kind == "wordnet":
            properties |= {"fileId": None if sense.id in ("", sense.key) else sense.id, "entryId": sense.entry or None}
        yield sense.lemma, sense.pos, names.get(sense.synset, sense.synset), properties
