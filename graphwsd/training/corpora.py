"""Tags the user's corpora with the default method, and stores every occurrence in the graph."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from graphwsd.database.journal import Change
from graphwsd.database.sources import Source
from graphwsd.database.texts import Stored, stored_sentences
from graphwsd.loaders.occurrences import Occurrences, Row, occurrence
from graphwsd.methods.engine import shared_engine
from graphwsd.methods.recipe import Recipe
from graphwsd.model.arrays import Strings
from graphwsd.model.lexicon import loose
from graphwsd.model.store import stamp
from graphwsd.progress import bar
from graphwsd.text.parser import batches
from graphwsd.training.compiler import Compiler
from graphwsd.workers import Workers

Block = list[tuple[Stored, bool]]  # each sentence, and whether it may hold a word to tag


def taught(compiler: Compiler) -> dict[str, str]:
    """For each lemma that the user's examples and seeds touch, a digest of them."""
    lexicon = compiler.lexicon
    found: dict[str, list[tuple[object, ...]]] = defaultdict(list)
    for source, (_, arrays) in zip(compiler.users, compiler.extracts[len(compiler.defaults) :], strict=True):
        keys, texts = Strings(arrays, "keys").all(), Strings(arrays, "texts").all()
        for key, sentence, start in zip(*(arrays[name].tolist() for name in ("key", "sentence", "start")), strict=True):
            lemma = lexicon.lemmas[lexicon.lemma_of[lexicon.sense_ids[keys[key]]]][:-2]
            found[lemma].append((keys[key], texts[sentence], start))
        for seed, _, given in compiler.seeds_of(source):
            found[seed.lemma] += [tuple(seed)] * given
    return {lemma: stamp(own) for lemma, own in found.items()}


def touched(before: dict[str, str], now: dict[str, str]) -> frozenset[str]:
    """The lemmas whose examples changed. A multiword's examples also decide when its words stand alone."""
    changed = {lemma for lemma in before.keys() | now.keys() if before.get(lemma) != now.get(lemma)}
    return frozenset(changed | {word for lemma in changed for word in loose(lemma).split("_")})


def tag_corpus(
    compiler: Compiler,
    change: Change,
    recipe: Recipe,
    corpus: Source,
    forms: frozenset[str] | None,
    workers: Workers,
) -> None:
    """Stage the tags of all words, or only of the lemmas in `forms`."""
    change.run("text/delete_sense_counts", corpus=corpus.name, lexicon=recipe.lexicon, lemmas=forms and sorted(forms))
    occurrences = Occurrences(change, "TAGGED_IN", corpus.name, recipe.lexicon)
    tasks = batches(
        _blocks(compiler, corpus, forms), lambda block: sum(len(s.text) // (5 if w else 50) for s, w in block)
    )
    with bar(f"tagging {corpus.name}", "tags") as progress:
        for rows, expected in workers.map(partial(_tag, recipe, corpus.name, forms), tasks):
            occurrences.write(rows)
            for key, probability in expected.items():
                occurrences.expected[key] += probability
            progress.update(len(rows))
    occurrences.finish()


def _blocks(compiler: Compiler, corpus: Source, forms: frozenset[str] | None) -> Iterator[Block]:
    openings = {loose(form).split("_")[0] for form in forms or ()}
    irregular = (Strings(compiler.lexicon.arrays, name).all() for name in ("irregular", "bases"))
    openings |= {form[:-2] for form, bases in zip(*irregular, strict=True) if openings.intersection(bases.split())}
    stems = {word[:-1] if len(word) > 3 and word[-1] in "ey" else word for word in openings}
    stems |= {word[:-2] + "en" for word in openings if word.endswith("man")}
    mentions = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, sorted(stems)))})").search
    for _, sentences in groupby(stored_sentences(compiler.graph, corpus.name), lambda stored: stored.block):
        block = [(s, forms is None or bool(mentions(s.text.lower()) or mentions(s.parse))) for s in sentences]
        if any(wanted for _, wanted in block):
            yield block


def _tag(
    recipe: Recipe, corpus: str, forms: frozenset[str] | None, blocks: list[Block]
) -> tuple[list[Row], dict[str, float]]:
    engine = shared_engine(recipe)
    parsed = [[stored.sentence() for stored, _ in block] for block in blocks]
    flat = [item for block in blocks for item in block]
    for sentence, (_, wanted) in zip((sentence for block in parsed for sentence in block), flat, strict=True):
        sentence.only_marks = not wanted
    rows: list[Row] = []
    expected: defaultdict[int, float] = defaultdict(float)
    for (stored, _), choices in zip(flat, engine.choose(parsed, forms=forms), strict=True):
        for choice in (choice for choice in choices if choice.sense >= 0):
            properties = occurrence(
                choice.target.syntax, choice.target.tokens, choice.target.pos, corpus, recipe.language
            )
            rows.append(
                (
                    engine.lexicon.keys[choice.sense],
                    stored.number,
                    properties | {"confidence": round(choice.confidence, 3)},
                )
            )
            for sense, probability in zip(choice.senses, choice.probabilities, strict=True):
                expected[sense] += round(probability * 1024) / 1024  # exact in any order of summing
    return rows, {engine.lexicon.keys[sense]: total for sense, total in expected.items() if total}
