"""Loads a table of senses, with or without examples: a lexicon of its own, or additions to another."""

from collections import Counter
from functools import partial
from pathlib import Path

from graphwsd.analysis.syntax import LONGEST_WORD
from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.files import walk
from graphwsd.formats.tables import read_table
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import MODERN, WORDNET, Source, all_sources, lexicon_named
from graphwsd.lexicon.info import language_tag
from graphwsd.lexicon.sense_names import Entry
from graphwsd.loaders.examples import write_examples
from graphwsd.loaders.loading import ONLY_MODERN, Problems, loading
from graphwsd.loaders.sense_index import SenseIndex
from graphwsd.loaders.senses import AFTER_THE_LEXICON, LexiconRows, Link, Sense, Synset, write_lexicon
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.workers import Workers

COLUMNS = {
    "lemma": ["word", "headword"],
    "pos": ["upos", "part of speech"],
    "sense": ["sense id", "sense key", "key", "id"],
    "definition": ["gloss", "meaning"],
    "hypernym": ["parent"],
    "category": ["supersense"],
}
_SPELLINGS = {
    "n": "n noun propn",
    "v": "v verb aux",
    "a": "a s adj adjective",
    "r": "r adv adverb",
    "x": "x mwe phrase",  # a multiword of no stated part of speech
}
_POS = {spelling: pos for pos, spellings in _SPELLINGS.items() for spelling in spellings.split()}

Lines = list[tuple[int, dict[str, str]]]


def load_inventory(
    graph: Graph,
    path: str | Path,
    name: str,
    language: str | None = None,
    extends: str | None = None,
    encoding: str = "utf-8",
    examples: str | Path | None = None,
    workers: Workers = Workers(),
    shipped: str = "",
) -> Source:
    """`language` makes a lexicon of its own, and `extends` adds to one. `examples` may be of any of its senses.

    `shipped` is the digest of the two files, if they are graphwsd's own.
    """
    table = list(read_table(path, columns=COLUMNS, required=["lemma", "pos", "sense"], encoding=encoding))
    if not table:
        raise InputError(f"{path} has no row under its header, so nothing was loaded.")
    with graph.writing():
        sources = all_sources(graph)
        base = lexicon_named(sources, extends) if extends else None
        source = Source(
            name, "inventory", base.language if base else language_tag(language or ""), base.name if base else name
        )
        if base and base.name == name:
            raise InputError(f"{name!r} cannot extend itself. Give the additions a name of their own.")
        if name in sources and sources[name].base_language != source.base_language:
            raise InputError(f"{name!r} is loaded as {sources[name].language}. Unload it first, or rename this.")
        reference = (name, source.lexicon) == (MODERN, WORDNET)
        with loading(graph, source) as load:
            if reference and not examples and (load.old is None or load.old.is_modern):
                raise InputError(ONLY_MODERN)
            rows = _rows(graph, source, _with_known_hypernyms(graph, source, table), str(path))
            writer = TextWriter(load)  # which clears the old examples, before their senses can go
            write_lexicon(graph, load.change, source, rows, replaces=load.old is not None)
            if examples:
                definitions = {synset.id: synset.definition for synset in rows.synsets}
                staged = [Entry(one.key, one.lemma, one.pos, (), definitions[one.synset]) for one in rows.senses]
                index = SenseIndex(graph, base.name if base else name, name, staged)
                write_examples(load, writer, walk([examples]), index, encoding, workers, reference=reference)
            source.added = shipped
    return source


def _with_known_hypernyms(graph: Graph, source: Source, table: Lines) -> Lines:
    """The table with a sense key for each hypernym that it names as another tool would."""
    index = SenseIndex(graph, source.lexicon or source.name, source.name)
    index.fetch(names := {row["hypernym"] for _, row in table} - {row["sense"] for _, row in table})
    named = {name: index.senses(name) for name in names}
    keys = {name: senses[0].key for name, senses in named.items() if len({sense.pos for sense in senses}) == 1}
    return [(line, row | {"hypernym": keys.get(row["hypernym"], row["hypernym"])}) for line, row in table]


def _rows(graph: Graph, source: Source, table: Lines, file: str) -> LexiconRows:
    names = sorted({row[column] for _, row in table for column in ("sense", "hypernym")})
    found = graph.read("lexicon/find_synsets", names=names, lexicon=source.lexicon)
    others = {row["given"]: row for row in found if row["source"] != source.name}
    own = {row["sense"]: row for _, row in reversed(table)}
    is_extension = source.name != source.lexicon
    rows, problems = LexiconRows(), Problems()
    first_lines: dict[str, int] = {}
    ranks: Counter[tuple[str, str]] = Counter()
    for line, row in table:
        key, lemma, pos, above = row["sense"], entry_form(row["lemma"]), pos_of(row), row["hypernym"]
        complain = partial(problems.add, file, line)
        if not (0 < len(lemma) <= LONGEST_WORD and 0 < len(key) <= LONGEST_WORD):
            complain(f"a row needs a lemma and a sense id, each of at most {LONGEST_WORD} characters")
        elif first_lines.setdefault(key, line) != line:
            complain(f"the id {key!r} is on line {first_lines[key]} too; give each sense its own, such as {lemma}.2")
        if key in others:
            complain(f"{source.lexicon} has {key!r} already; choose another id")
        if not pos:
            complain(f"{row['pos']!r} is no part of speech; write noun, verb, adjective, adverb or phrase")
        if is_extension and not row["definition"]:
            complain("an added sense needs a definition")
        if above and (above == key or not (above in own or above in others)):
            complain(f"the hypernym {above!r} is no other sense or synset of {source.lexicon}")
        ranks[lemma, pos] += 1
        written = "_".join(row["lemma"].split())
        category = row["category"] or _inherited(above, own, others)
        rank = ranks[lemma, pos] + AFTER_THE_LEXICON * is_extension
        rows.synsets.append(Synset(key, key, pos, [written], row["definition"], category, []))
        rows.senses.append(Sense(key, lemma, pos, key, written, rank, 0, []))
        if above:
            rows.synset_links.append(Link("HYPERNYM", key, others[above]["name"] if above in others else above))
    problems.check()
    return rows


def pos_of(row: dict[str, str]) -> str:
    return _POS.get(row["pos"].lower().rstrip("."), "")


def _inherited(above: str, own: dict[str, dict[str, str]], others: dict[str, dict[str, str]]) -> str:
    """The category of the nearest hypernym that has one."""
    seen = set()
    while above in own and above not in seen and not own[above]["category"]:
        seen.add(above)
        above = own[above]["hypernym"]
    return own[above]["category"] if above in own else others.get(above, {}).get("supersense") or ""
