"""Tags the user's corpora with the default method, and stores every occurrence in the graph."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby
from pathlib import Path

from graphwsd.database.journal import Change
from graphwsd.database.sources import Source
from graphwsd.database.texts import Stored, stored_sentences
from graphwsd.loaders.occurrences import Occurrences, Row, occurrence
from graphwsd.methods.engine import shared_engine
from graphwsd.methods.recipe import Recipe
from graphwsd.model.arrays import Arrays, Strings
from graphwsd.model.lexicon import loose
from graphwsd.model.store import stamp
from graphwsd.progress import bar
from graphwsd.text.parser import batches
from graphwsd.training.compiler import Compiler
from graphwsd.training.contexts import PART, KeptContexts, joined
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


def keep_contexts(compiler: Compiler, recipe: Recipe, corpus: Source) -> None:
    """The workshop drops the pieces that nobody asked for."""
    for part in range(corpus.sentences // PART + 1):
        compiler.shop.find("contexts", _part_inputs(recipe, corpus, part))


def _part_inputs(recipe: Recipe, corpus: Source, part: int) -> object:
    return [corpus.digest, recipe.lexicon, dict(recipe.pieces).get("encoder"), PART, part]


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

    def rows() -> Iterator[Row]:
        for part, blocks in groupby(_blocks(compiler, corpus, forms), lambda block: block[0][0].number // PART):
            inputs = _part_inputs(recipe, corpus, part)
            vectors: list[Arrays] = []
            kept = compiler.shop.find("contexts", inputs)
            job = partial(_tag, recipe, corpus.name, forms, compiler.shop.folder / kept.name if kept else None)
            for found, expected, contexts in workers.map(job, batches(blocks, _work)):
                yield from found
                for key, probability in expected.items():
                    occurrences.expected[key] += probability
                vectors += contexts
            if vectors:
                compiler.shop.piece("contexts", inputs, partial(joined, vectors))

    occurrences.write(bar(f"tagging {corpus.name}", "tags", rows()))
    occurrences.finish()


def _work(block: Block) -> int:
    """In words. A sentence that is only context costs a tenth."""
    return sum(len(stored.text) // (5 if wanted else 50) for stored, wanted in block)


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
    recipe: Recipe, corpus: str, forms: frozenset[str] | None, kept: Path | None, blocks: list[Block]
) -> tuple[list[Row], dict[str, float], list[Arrays]]:
    """The occurrences, each sense's summed probability, and all the words' vectors if none are kept yet."""
    engine = shared_engine(recipe)
    parsed = [[stored.sentence() for stored, _ in block] for block in blocks]
    numbers = {}
    for sentence, (stored, wanted) in zip(chain(*parsed), chain(*blocks), strict=True):
        sentence.only_marks, numbers[id(sentence)] = not wanted, stored.number
    contexts = KeptContexts(kept, numbers)
    choices = list(chain(*engine.choose(parsed, forms=forms, context=contexts.recall)))
    rows: list[Row] = []
    expected: defaultdict[int, float] = defaultdict(float)
    for choice in (choice for choice in choices if choice.sense >= 0):
        target = choice.target
        properties = occurrence(target.syntax, target.tokens, target.pos, corpus, recipe.language)
        properties["confidence"] = round(choice.confidence, 3)
        rows.append((engine.lexicon.keys[choice.sense], numbers[id(target.syntax.sentence)], properties))
        for sense, probability in zip(choice.senses, choice.probabilities, strict=True):
            expected[sense] += round(probability * 1024) / 1024  # exact in any order of summing
    totals = {engine.lexicon.keys[sense]: total for sense, total in expected.items() if total}
    vectors = [contexts.of(choice.target for choice in choices)] if forms is None and kept is None else []
    return rows, totals, vectors
