"""Finds what the ids in a wordnet's file stand for: its own senses and synsets, or those of its base."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from graphwsd.analysis.syntax import LONGEST_WORD
from graphwsd.errors import InputError
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import Source
from graphwsd.loaders.senses import LexiconRows, Link, Sense

Example = tuple[str, list[Sense]]  # a text, and the senses that it may illustrate


class Loaded(NamedTuple):
    """What is in the graph, of the lexicon that a wordnet founds or extends."""

    old_names: dict[str, str]  # of the synsets that the load replaces, by id
    synsets: dict[str, str]  # the names of the other loads' synsets, by id
    by_offset: dict[str, str]  # the same
    senses: list[Sense]  # of the other loads. A sense's synset is given by name


def read_loaded(graph: Graph, source: Source, has_lexicon: bool) -> Loaded:
    loaded = Loaded({}, {}, {}, [])
    if has_lexicon:
        for id_, name, offset, owner in graph.stream("lexicon/synset_ids", lexicon=source.lexicon):
            (loaded.old_names if owner == source.name else loaded.synsets)[id_] = name
            if offset and owner == source.lexicon != source.name:
                loaded.by_offset.setdefault(offset, name)
        found = graph.stream("lexicon/sense_ids", lexicon=source.lexicon, name=source.name)
        loaded.senses.extend(Sense(**row, rank=0, tally=0, frames=[]) for row in found)
    return loaded


def resolve(rows: LexiconRows, loaded: Loaded) -> list[Example]:
    """Name senses by key and the base's synsets by name, and leave out what names nothing. Gives all examples."""
    base = loaded if rows.header.extends else Loaded({}, {}, {}, [])
    synsets = base.synsets | {synset.id: synset.id for synset in rows.synsets}
    rows.senses = _senses(rows, synsets, {sense.entry: sense for sense in base.senses})
    taken = {sense.key for sense in loaded.senses}
    if clash := next((sense.key for sense in rows.senses if sense.key in taken), None):
        raise InputError(f"Another load gave this lexicon the sense {clash!r} already. Unload that, or rename one.")
    senses = {sense.id or sense.key: sense for sense in (*base.senses, *rows.senses)}
    rows.synset_links = _links(rows, rows.synset_links, synsets, "synsets")
    rows.sense_links = _links(rows, rows.sense_links, {id_: sense.key for id_, sense in senses.items()}, "senses")
    members = defaultdict(list)
    for sense in senses.values():
        members[sense.synset].append(sense)
    for at, synset in enumerate(rows.synsets if rows.header.extends else ()):
        words = [*synset.words, *(sense.written for sense in members[synset.id])]
        rows.synsets[at] = synset._replace(words=list(dict.fromkeys(words)))
    return [
        *((text, members[synset.id]) for synset in rows.synsets for text in synset.examples),
        *((text, [senses[id_]] if id_ in senses else members[synsets.get(id_, "")]) for id_, text in rows.examples),
    ]


def _senses(rows: LexiconRows, synsets: dict[str, str], entries: dict[str, Sense]) -> list[Sense]:
    kept, wordless, dangling = [], [], []
    for sense in rows.senses:
        if not sense.lemma and (other := entries.get(sense.entry)):
            sense = sense._replace(lemma=other.lemma, pos=other.pos, written=other.written)
        if not 0 < len(sense.lemma) <= LONGEST_WORD * 5:
            wordless.append(sense.key)
        elif sense.synset not in synsets:
            dangling.append(sense.key)
        else:
            kept.append(
                sense if synsets[sense.synset] == sense.synset else sense._replace(synset=synsets[sense.synset])
            )
    rows.leave_out("senses whose word is missing or too long", wordless)
    rows.leave_out("senses whose synset is missing", dangling)
    return kept


def _links(rows: LexiconRows, links: Iterable[Link], known: dict[str, str], ends: str) -> list[Link]:
    kept, dangling = [], []
    for kind, start, end in dict.fromkeys(links):
        if start in known and end in known:
            kept.append(Link(kind, known[start], known[end]))
        else:
            dangling.append(end if start in known else start)
    rows.leave_out(f"relations to {ends} that are missing", dangling)
    return kept
