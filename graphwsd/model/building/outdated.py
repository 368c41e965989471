"""Finds the stored tags that a change in the user's examples has put out of date.

An example for WordNet reaches a corpus in three ways, and `taught` keeps a digest for each:
- It changes the cues of its sense, and the counts of that sense's synonyms.
- It settles one word in each sentence that has its letters.
- It counts for or against entries, and so may change how words are read where those were weighed.

The examples of any other lexicon also change what all its words share, such as its ranker.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from graphwsd.analysis.readings import compile_entries
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Strings
from graphwsd.graph.sources import WORDNET, Source
from graphwsd.graph.texts import in_parts, numbers_for, sentences_like, stored_sentences
from graphwsd.model.building.plan import Compiler
from graphwsd.model.examples import Examples
from graphwsd.model.folder import stamp
from graphwsd.model.memory import annotations
from graphwsd.tagging.config import Recipe
from graphwsd.tagging.engine import shared_engine

Taught = dict[str, dict[str, str]]  # digests, by kind and by what they are about


class Outdated(NamedTuple):
    forms: frozenset[str]  # the lemmas whose every tag is to be made again
    keys: list[str]  # their senses
    sentences: set[int]  # all that may hold one of them
    weighed: dict[int, set[int]]  # the entries now weighed in each sentence where those have changed


def taught(compiler: Compiler, recipe: Recipe) -> Taught:
    """It does not depend on which load holds an example, nor on the order of those that hold."""
    extracts, holds = compiler.extracts[len(compiler.defaults) :], compiler.holds[compiler.first_of_users :]
    senses: defaultdict[str, list[str]] = defaultdict(list)
    sentences: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
    for (order, sentence, letters, key), held in zip(annotations(extracts), holds, strict=True):
        sentences[str(sentence)] += [(order, letters, key)] * bool(held)
    for source, (_, arrays) in zip(compiler.users, extracts, strict=True):
        keys, texts = Strings(arrays, "keys").all(), Strings(arrays, "texts").all()
        for row in np.flatnonzero(compiler.holds_in(source)).tolist():
            sentence = arrays["sentence"][row]
            rows = ("letters", row), ("features", row), ("stems", sentence)
            parsed = [arrays[name][slice(*arrays[f"{name}.at"][at : at + 2])].tolist() for name, at in rows]
            senses[keys[arrays["key"][row]]].append(stamp(texts[sentence], parsed))
        for seed, count, given in compiler.seeds_of(source):
            senses[seed.key].append(stamp(*seed, count, given))
    examples = Examples(compiler.lexicon, extracts, holds)
    entries = compile_entries(compiler.lexicon, examples.senses, examples.values("passed")[1])
    counted = np.flatnonzero(entries["taken"] | entries["passed"]).tolist()
    return {
        "senses": {key: stamp(sorted(own)) for key, own in senses.items()},
        "sentences": {key: stamp([one[1:] for one in sorted(own)]) for key, own in sentences.items()},
        "entries": {compiler.lexicon.lemmas[at]: f"{entries['taken'][at]} {entries['passed'][at]}" for at in counted},
        "shared": {} if compiler.name == WORDNET else dict(recipe.pieces),
    }


def outdated(compiler: Compiler, recipe: Recipe, corpus: Source, before: Taught, now: Taught) -> Outdated:
    graph, lexicon = compiler.graph, compiler.lexicon
    where = {"corpus": corpus.name, "lexicon": lexicon.name, "language": lexicon.language}
    changed = {kind: sorted({key for key, _ in before[kind].items() ^ now[kind].items()}) for kind in now}

    entries = (entry.rsplit(" ", 1) for entry in changed["entries"])
    reread = numbers_for(graph, "training/weighed_in", "entries", entries, **where)
    reread |= sentences_like(graph, corpus.name, map(int, changed["sentences"]))
    forms, weighed = _read_again(compiler, recipe, reread, where)

    own = [lexicon.sense_ids[key] for key in changed["senses"]]
    moved = lexicon.ambiguous & (bool(changed["shared"]) | np.isin(lexicon.synset, lexicon.synset[own]))
    forms.update(lexicon.lemmas[lemma][:-2] for lemma in {*lexicon.lemma_of[own], *lexicon.lemma_of[moved]})
    lemmas = (lexicon.lemma_ids.get(f"{form} {pos}") for form in sorted(forms) for pos in "nvarx")
    keys = [lexicon.keys[sense] for lemma in lemmas if lemma is not None for sense in lexicon.senses_of(lemma)]
    tagged = numbers_for(graph, "training/tagged_in", "keys", keys, **where)
    return Outdated(frozenset(forms), keys, tagged | reread, weighed)


def _read_again(
    compiler: Compiler, recipe: Recipe, numbers: set[int], where: dict[str, str]
) -> tuple[set[str], dict[int, set[int]]]:
    """The lemmas that gain or lose a word in these sentences, and each one's weighed entries if they differ."""
    forms, changed = set[str](), {}
    readings = in_parts(compiler.graph, "training/readings", "numbers", sorted(numbers), **where)
    sentences = stored_sentences(compiler.graph, where["corpus"], numbers)
    for stored, (_, tagged, weighed) in zip(sentences, readings, strict=True):
        targets, entries = shared_engine(recipe).targets(Syntax(stored.sentence()))
        read = {(target.tokens, target.form, target.pos) for target in targets if not target.reason}
        forms.update(form for _, form, _ in read ^ {(tuple(tokens), form, pos) for tokens, form, pos in tagged})
        if {compiler.lexicon.lemmas[entry] for entry in entries} != set(map(" ".join, weighed)):
            changed[stored.number] = entries
    return forms, changed
