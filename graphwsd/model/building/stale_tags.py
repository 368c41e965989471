"""Finds the stored tags that a change in the user's examples has made stale.

An example for a wordnet reaches a corpus in three ways, and `taught` keeps a stamp for each:
- It changes the cues of its sense, and the counts of that sense's synonyms.
- It settles one word in each sentence that has its letters.
- It counts for or against entries, and so may change how words are read where those were weighed.

The examples of any other lexicon also change what all its words share, such as its ranker.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from graphwsd.arrays import Strings
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import Source
from graphwsd.graph.texts import in_parts, numbers_for, sentences_like, stored_sentences
from graphwsd.model.building.reading import seeds_in
from graphwsd.model.examples import Examples, compile_entries
from graphwsd.model.manifest import ModelInfo, stamp
from graphwsd.model.steps import Build
from graphwsd.tagging.config import EngineConfig
from graphwsd.tagging.engine import Engine, shared_engine

Taught = dict[str, dict[str, str]]  # stamps, by kind and by what they are about


class StaleTags(NamedTuple):
    forms: frozenset[str]  # the lemmas whose every tag is to be made again
    keys: list[str]  # their senses
    sentences: set[int]  # all that may hold one of them
    weighed: dict[int, set[int]]  # the entries now weighed in each sentence where those have changed


def taught(build: Build, model: ModelInfo) -> Taught:
    """It does not depend on which load holds an example, nor on the order of those that hold."""
    lexicon, first = build["lexicon"], len(build["reference_sources"])
    examples = Examples(lexicon, build["example_sources"][first:], build["extracts"][first:])
    senses: defaultdict[str, list[str]] = defaultdict(list)
    sentences: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
    for example, order, sentence, letters, key in examples.annotations:
        sentences[str(sentence)] += [(order, letters, key)] * bool(examples.holds[example])
    for source, arrays, seeds in zip(examples.sources, examples.extracts, build["stored_seeds"][first:], strict=True):
        keys, texts = Strings(arrays, "keys").all(), Strings(arrays, "texts").all()
        for row in np.flatnonzero(examples.holds_in(source)).tolist():
            sentence = arrays["sentence"][row]
            rows = ("letters", row), ("features", row), ("stems", sentence)
            parsed = [arrays[name][slice(*arrays[f"{name}.at"][at : at + 2])].tolist() for name, at in rows]
            senses[keys[arrays["key"][row]]].append(stamp(texts[sentence], parsed))
        for seed, count, given in seeds_in(seeds):
            senses[seed.key].append(stamp(*seed, count, given))
    entries = compile_entries.make(lexicon, examples)
    counted = np.flatnonzero(entries["taken"] | entries["passed"]).tolist()
    return {
        "senses": {key: stamp(sorted(own)) for key, own in senses.items()},
        "sentences": {key: stamp([one[1:] for one in sorted(own)]) for key, own in sentences.items()},
        "entries": {lexicon.lemmas[at]: f"{entries['taken'][at]} {entries['passed'][at]}" for at in counted},
        "shared": {} if model.lexicon.covers_language else model.files,
    }


def stale_tags(graph: Graph, config: EngineConfig, corpus: Source, before: Taught, now: Taught) -> StaleTags:
    engine = shared_engine(config)
    lexicon = engine.lexicon
    where = {"corpus": corpus.name, "lexicon": lexicon.name, "language": lexicon.language}
    changed = {kind: sorted({key for key, _ in before[kind].items() ^ now[kind].items()}) for kind in now}

    entries = (entry.rsplit(" ", 1) for entry in changed["entries"])
    reread = numbers_for(graph, "training/weighed_in", "entries", entries, **where)
    reread |= sentences_like(graph, corpus.name, map(int, changed["sentences"]))
    forms, weighed = _read_again(graph, engine, reread, where)

    own = [lexicon.sense_ids[key] for key in changed["senses"]]
    moved = lexicon.ambiguous & (bool(changed["shared"]) | np.isin(lexicon.synset, lexicon.synset[own]))
    forms.update(lexicon.lemmas[lemma][:-2] for lemma in {*lexicon.lemma_of[own], *lexicon.lemma_of[moved]})
    lemmas = (lexicon.lemma_ids.get(f"{form} {pos}") for form in sorted(forms) for pos in "nvarx")
    keys = [lexicon.keys[sense] for lemma in lemmas if lemma is not None for sense in lexicon.senses_of(lemma)]
    tagged = numbers_for(graph, "training/tagged_in", "keys", keys, **where)
    return StaleTags(frozenset(forms), keys, tagged | reread, weighed)


def _read_again(
    graph: Graph, engine: Engine, numbers: set[int], where: dict[str, str]
) -> tuple[set[str], dict[int, set[int]]]:
    """The lemmas that gain or lose a word in these sentences, and each one's weighed entries if they differ."""
    forms, changed = set[str](), {}
    readings = in_parts(graph, "training/readings", "numbers", sorted(numbers), **where)
    sentences = stored_sentences(graph, where["corpus"], numbers)
    for stored, (_, tagged, weighed) in zip(sentences, readings, strict=True):
        [[(_, candidates, targets)]] = engine.analyse([[stored.sentence()]])
        entries = {reading.entry for reading in candidates}
        read = {(target.tokens, target.form, target.pos) for target in targets if not target.reason}
        forms.update(form for _, form, _ in read ^ {(tuple(tokens), form, pos) for tokens, form, pos in tagged})
        if {engine.lexicon.lemmas[entry] for entry in entries} != set(map(" ".join, weighed)):
            changed[stored.number] = entries
    return forms, changed
