"""Tags the user's corpora with the default method, and stores every occurrence in the graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from graphwsd.analysis.block import batches
from graphwsd.arrays import Arrays
from graphwsd.graph.clearing import clear_counts, senses_in
from graphwsd.graph.journal import Change
from graphwsd.graph.sources import Source
from graphwsd.graph.texts import Stored, in_blocks_of, sentence_numbers, stored_sentences
from graphwsd.loaders.occurrences import Occurrences, Row, occurrence
from graphwsd.model.building.kept_vectors import PART, KeptContexts, joined
from graphwsd.model.building.outdated import Outdated
from graphwsd.model.building.plan import Compiler
from graphwsd.progress import bar
from graphwsd.tagging.config import Recipe
from graphwsd.tagging.engine import shared_engine
from graphwsd.workers import Workers

Block = list[tuple[Stored, bool]]  # each sentence, and whether it may hold a word to tag
Weighed = dict[int, set[int]]  # by sentence, the entries whose examples had a say in how its words were read


class Tagged(NamedTuple):
    rows: list[Row]
    expected: dict[str, float]  # each sense's summed probability
    weighed: Weighed
    vectors: list[Arrays]  # of all the words, if none are kept yet


def keep_contexts(compiler: Compiler, recipe: Recipe, corpus: Source) -> None:
    """The workshop drops the pieces that nobody asked for."""
    for part in range(corpus.sentences // PART + 1):
        compiler.shop.find("contexts", _part_inputs(recipe, corpus, part))


def _part_inputs(recipe: Recipe, corpus: Source, part: int) -> object:
    return [corpus.digest, recipe.lexicon, dict(recipe.pieces).get("encoder"), PART, part]


def tag_corpus(compiler: Compiler, change: Change, recipe: Recipe, corpus: Source, workers: Workers) -> None:
    """Stage the tags of all words."""
    graph, where = compiler.graph, {"corpus": corpus.name, "lexicon": recipe.lexicon}
    clear_counts(change, corpus.name, senses_in(graph, corpus.name, recipe.lexicon), tags=True)
    change.upkeep("remove/weighed", sentence_numbers(graph, corpus.name), **where)
    sentences = ((stored, True) for stored in stored_sentences(graph, corpus.name))
    _stage_tags(compiler, change, recipe, corpus, sentences, None, workers)


def retag_corpus(
    compiler: Compiler, change: Change, recipe: Recipe, corpus: Source, stale: Outdated, workers: Workers
) -> None:
    """Stage the tags of some lemmas. Only the blocks that hold them are read."""
    clear_counts(change, corpus.name, ((key, recipe.lexicon) for key in stale.keys), tags=True)
    change.upkeep("remove/weighed", sorted(stale.weighed), corpus=corpus.name, lexicon=recipe.lexicon)
    _stage_weighed(compiler, change, corpus, stale.weighed)
    numbers = in_blocks_of(compiler.graph, corpus.name, stale.sentences)
    sentences = ((s, s.number in stale.sentences) for s in stored_sentences(compiler.graph, corpus.name, numbers))
    _stage_tags(compiler, change, recipe, corpus, sentences, stale.forms, workers)


def _stage_weighed(compiler: Compiler, change: Change, corpus: Source, weighed: Weighed) -> None:
    lemmas = compiler.lexicon.lemmas
    rows = ((number, *lemmas[entry].rsplit(" ", 1)) for number, own in weighed.items() for entry in sorted(own))
    change.write("training/write_weighed", rows, corpus=corpus.name, lexicon=compiler.name, language=corpus.language)


def _stage_tags(
    compiler: Compiler,
    change: Change,
    recipe: Recipe,
    corpus: Source,
    sentences: Iterable[tuple[Stored, bool]],
    forms: frozenset[str] | None,
    workers: Workers,
) -> None:
    where = {"corpus": corpus.name, "lexicon": recipe.lexicon}
    occurrences = Occurrences(change, **where)
    all_blocks = (list(block) for _, block in groupby(sentences, lambda item: item[0].block))

    def rows() -> Iterator[Row]:
        for part, blocks in groupby(all_blocks, lambda block: block[0][0].number // PART):
            inputs = _part_inputs(recipe, corpus, part)
            vectors: list[Arrays] = []
            weighed: Weighed = {}
            kept = compiler.shop.find("contexts", inputs)
            job = partial(_tag, recipe, corpus.name, forms, compiler.shop.folder / kept.name if kept else None)
            for tagged in workers.map(job, batches(blocks, _work)):
                yield from map(occurrences.count, tagged.rows)
                for key, probability in tagged.expected.items():
                    occurrences.expected[key] += probability
                weighed |= tagged.weighed
                vectors += tagged.vectors
            _stage_weighed(compiler, change, corpus, weighed)
            if vectors:
                compiler.shop.piece("contexts", inputs, partial(joined, vectors))

    change.write("text/write_occurrences", bar(f"tagging {corpus.name}", "tags", rows()), type="TAGGED_IN", **where)
    occurrences.finish()


def _work(block: Block) -> int:
    """In words. A sentence that is only context costs a tenth."""
    return sum(len(stored.text) // (5 if wanted else 50) for stored, wanted in block)


def _tag(recipe: Recipe, corpus: str, forms: frozenset[str] | None, kept: Path | None, blocks: list[Block]) -> Tagged:
    engine = shared_engine(recipe)
    parsed = [[stored.sentence() for stored, _ in block] for block in blocks]
    numbers = {}
    for sentence, (stored, wanted) in zip(chain(*parsed), chain(*blocks), strict=True):
        sentence.only_marks, numbers[id(sentence)] = not wanted, stored.number
    contexts, entries = KeptContexts(kept, numbers), list[set[int]]()
    choices = list(chain(*engine.choose(parsed, forms=forms, context=contexts.recall, weighed=entries)))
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
    weighed = dict(zip(numbers.values(), entries, strict=True)) if forms is None else {}
    vectors = [contexts.of(choice.target for choice in choices)] if forms is None and kept is None else []
    return Tagged(rows, totals, weighed, vectors)
