"""Loads a wordnet: its senses, its examples as tagged sentences, and its verbs' seeds and definitions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from graphwsd.analysis.seeds import Seed
from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.errors import InputError
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import SEMCOR, WORDNET, Source, all_sources, semcor_name
from graphwsd.graph.texts import stored_sentences
from graphwsd.lexicon.inflections import Inflections
from graphwsd.loaders import loading
from graphwsd.loaders.alignment import align, shares_synsets
from graphwsd.loaders.borrowing import borrow, borrow_english, counterparts, read_shared
from graphwsd.loaders.hierarchy import without_cycles
from graphwsd.loaders.parsing import parse_texts
from graphwsd.loaders.semcor_copy import copy_semcor, semcor_senses, semcor_sentences
from graphwsd.loaders.sense_order import name_synsets, rank_senses
from graphwsd.loaders.senses import LexiconRows, Sense, write_lexicon
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.loaders.wordnet_ids import Example, read_loaded, resolve
from graphwsd.loaders.wordnet_sources import check_wordnets, source_for
from graphwsd.progress import log
from graphwsd.workers import Workers

_MANY_TEXTS = 5000  # from here on, reading WordNet's parsed examples back is faster than parsing


def load_wordnets(graph: Graph, wordnets: dict[str, LexiconRows], workers: Workers = Workers()) -> None:
    """Those of one file, by name. Each is a load of its own."""
    with graph.writing():
        check_wordnets(all_sources(graph), wordnets)
        for name, rows in wordnets.items():
            load_wordnet(graph, rows, workers, name, list(wordnets))
            if rows.header.licence:
                log.info("The licence of %s is: %s", name, rows.header.licence)


def load_wordnet(
    graph: Graph, rows: LexiconRows, workers: Workers = Workers(), name: str = WORDNET, beside: Sequence[str] = ()
) -> Source:
    """`beside` names the other loads of its file."""
    # The caller's rows stay as they were read.
    rows = replace(rows, synsets=[*rows.synsets], irregular={**rows.irregular}, notes=[*rows.notes])
    with loading.changing_sources(graph) as change:
        sources = all_sources(graph)
        source = source_for(sources, rows.header, name, beside)
        loads = [load := loading.begin(graph, change, source)]
        has_wordnet = WORDNET in sources and name != WORDNET
        examples, in_semcor = _complete(graph, rows, source, source.lexicon in sources, has_wordnet)
        numbers = semcor_sentences(graph, in_semcor) if SEMCOR in sources else set()
        old_copy = sources.get(semcor_name(name))
        if numbers or (old_copy and old_copy.is_semcor_copy):
            copy = Source(semcor_name(name), "examples", source.language, name, added=SEMCOR)
            loads.append(loading.begin(graph, change, copy))
        writers = list(map(TextWriter, loads))  # which clear the old examples, before their senses can go
        write_lexicon(graph, change, source, rows, load.old is not None, has_semcor_copy=len(loads) > 1)
        _write_text(load, writers[0], rows, examples, workers, has_wordnet)
        if len(loads) > 1 and (lost := copy_semcor(graph, writers[1], in_semcor, numbers)):
            loads[1].notes.append(f"skipped the tags of {lost:,} senses that {name} lacks")
        load.notes += rows.notes
        loading.end(*loads)
    for one in loads:
        loading.report(one)
    if name != WORDNET and not has_wordnet and shares_synsets(rows):
        log.warning(
            "WordNet 3.0 is not loaded, so %s borrowed no definitions, supersenses, relations, order of senses or "
            "examples. To have them, run `graphwsd setup` and load it again.",
            name,
        )
    return source


def _complete(
    graph: Graph, rows: LexiconRows, source: Source, has_lexicon: bool, has_wordnet: bool
) -> tuple[list[Example], dict[str, Sense]]:
    """Make the rows ready to be written. Gives its examples, and its senses by the keys that SemCor has for them."""
    loaded = read_loaded(graph, source, has_lexicon)
    examples = resolve(rows, loaded)
    if not (rows.senses or rows.header.extends):
        raise InputError(f"{source.name} has no sense with a word and a synset, so nothing was loaded.")
    align(graph, rows, source.name, has_wordnet)
    shared = read_shared(graph, (synset.offset for synset in rows.synsets)) if has_wordnet else {}
    borrow(rows, shared, loaded.by_offset)
    is_english = has_wordnet and source.base_language == "en"
    same = counterparts(rows, shared) if is_english else {}
    if is_english:
        borrow_english(graph, rows, same)
    if rows.header.order != "final":  # database files are loaded as they are
        rank_senses(rows, shared, same)
        rows.synset_links, closing = without_cycles(rows.synset_links)
        rows.leave_out("hypernyms that close a cycle", [link.start for link in closing])
    name_synsets(rows, loaded)
    return examples, semcor_senses(rows.senses, same) if is_english and not rows.header.extends else {}


def _write_text(
    load: loading.Load,
    writer: TextWriter,
    rows: LexiconRows,
    examples: list[Example],
    workers: Workers,
    has_wordnet: bool,
) -> None:
    language = load.source.base_language
    inflections = Inflections(language, rows.irregular)
    verbs = [synset for synset in rows.synsets if synset.pos == "v" and synset.definition and language == "en"]
    texts = [*(text for text, _ in examples), *(f"to {synset.definition}" for synset in verbs)]
    reuses = has_wordnet and language == "en" and len(texts) > _MANY_TEXTS
    stored = {one.text: one for one in stored_sentences(load.graph, WORDNET)} if reuses else {}
    parsed = parse_texts([text for text in texts if text not in stored], language, workers)
    sentences: Iterator[Sentence] = (
        stored[text]._replace(marks=[]).sentence() if text in stored else next(parsed) for text in texts
    )
    if examples:
        writer.open_document("examples", {"genre": "dictionary"})
    for (_, senses), sentence in zip(examples, sentences, strict=False):
        sentence.marks = example_marks(inflections, senses, sentence.words, sentence.lemmas)
        writer.add_block([sentence])
    if verbs:
        writer.open_document("verb definitions", {"genre": "dictionary"})
    for sentence in sentences:
        writer.add_block([sentence])
    next(parsed, None)  # which ends its workers and its progress bar
    writer.tallies.give_seeds(_entry_seeds(rows.senses))
    writer.finish()


def example_marks(
    inflections: Inflections, senses: Sequence[Sense], words: Sequence[str], lemmas: Sequence[str]
) -> list[Mark]:
    """The one word that a synset's example illustrates: the longest of its members that occurs."""
    marks = [
        Mark(found[0], sense.lemma, sense.pos, (sense.key,))
        for sense in senses
        if (found := inflections.locate(sense.lemma, sense.pos, words, lemmas))
    ]
    return sorted(marks, key=lambda mark: -len(mark.tokens))[:1]


def _entry_seeds(senses: Sequence[Sense]) -> Iterator[Seed]:
    for sense in senses:
        if sense.pos == "v" and "_" in sense.lemma:
            yield Seed(sense.key, sense.lemma, "phrase", "", sense.lemma.replace("_", " "))
        yield from (Seed(sense.key, sense.lemma, "frame", "", frame) for frame in sense.frames)
