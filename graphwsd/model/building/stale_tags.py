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

from graphwsd.analysis.block import batches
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
    no_sense: set[int]  # those in which no sense fitted one of them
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
    corrected = sentences_like(graph, corpus.name, map(int, changed["sentences"]))
    reread |= corrected
    forms, weighed = _read_again(graph, engine, reread, corrected, set(changed["entries"]), where)

    own = [lexicon.sense_ids[key] for key in changed["senses"]]
    moved = lexicon.ambiguous & (bool(changed["shared"]) | np.isin(lexicon.synset, lexicon.synset[own]))
    forms.update(lexicon.lemmas[lemma][:-2] for lemma in {*lexicon.lemma_of[own], *lexicon.lemma_of[moved]})
    lemmas = (lexicon.lemma_ids.get(f"{form} {pos}") for form in sorted(forms) for pos in "nvarx")
    keys = [lexicon.keys[sense] for lemma in lemmas if lemma is not None for sense in lexicon.senses_of(lemma)]
    tagged = numbers_for(graph, "training/tagged_in", "keys", keys, **where)
    no_sense = numbers_for(graph, "training/no_sense_in", "forms", sorted(forms), **where)
    return StaleTags(frozenset(forms), keys, tagged | no_sense | reread, no_sense, weighed)


def _read_again(
    graph: Graph, engine: Engine, numbers: set[int], corrected: set[int], counted: set[str], where: dict[str, str]
) -> tuple[set[str], dict[int, set[int]]]:
    """The lemmas whose reading in these sentences may have changed, and each one's weighed entries if they differ.

    A lemma may gain or lose a word. And a word's reading gets another probability if it competed with an entry that
    is `counted` anew, or with any in a sentence that is `corrected`.
    """
    forms, changed, lemmas = set[str](), {}, engine.lexicon.lemmas
    readings = in_parts(graph, "training/readings", "numbers", sorted(numbers), **where)
    pairs = zip(stored_sentences(graph, where["corpus"], numbers), readings, strict=True)
    for batch in batches(pairs, lambda pair: len(pair[0].text) // 5):
        [analyses] = engine.analyse([[stored.sentence() for stored, _ in batch]])
        for (stored, (_, tagged, weighed)), (_, candidates, targets) in zip(batch, analyses, strict=True):
            entries = {reading.entry for reading in candidates}
            read = {(target.tokens, target.form, target.pos) for target in targets if not target.reason}
            forms.update(form for _, form, _ in read ^ {(tuple(tokens), form, pos) for tokens, form, pos in tagged})
            moved = (one for one in candidates if stored.number in corrected or lemmas[one.entry] in counted)
            contested = {token for reading in moved for token in reading.tokens}
            forms.update(form for tokens, form, _ in read if not contested.isdisjoint(tokens))
            if {lemmas[entry] for entry in entries} != set(map(" ".join, weighed)):
                changed[stored.number] = entries
    return forms, changed
