"""`setup`, `load` and `train`, each with its server's memory."""

import csv
from collections import defaultdict
from pathlib import Path

from benchmarks import homes, sentences, texts
from benchmarks.bench import Bench
from graphwsd.parts.corpora import corpus_path
from graphwsd.parts.encoder import encoder_path
from graphwsd.parts.java import java_home, neo4j_jars
from graphwsd.parts.parser import english_parser_path
from graphwsd.text.cells import spell_place
from graphwsd.text.sentence import word_spans

CORPUS, EXAMPLES = "benchmark", "benchmark-examples"
TAUGHT_WORDS, EXAMPLES_EACH = 5, 20


def setup(bench: Bench) -> None:
    """The whole setup in an empty home, downloads aside. The home stays, as setup/ in the folder."""
    for fetch in (java_home, neo4j_jars, english_parser_path, encoder_path):
        fetch()
    for name in ("wordnet", "semcor"):
        corpus_path(name)
    home = homes.emptied(bench, "setup")
    with bench.row("setup") as row:
        row |= bench.graphwsd("setup", home=home)[0] | homes.disk(home)


def load(bench: Bench) -> None:
    """load corpus and train, at a tenth and at the large size, on a new copy of your home."""
    home = homes.copied(bench)
    with bench.row("disk, before loading") as row:
        row |= homes.disk(home)
    homes.running(bench)
    bench.graphwsd("train", home=home)  # or the first timing would pay for the user's own untrained changes
    bench.once("train, nothing changed", "train", home=home)
    for size, words in bench.sizes.items():
        if size != "tenth":
            bench.once("unload, tenth", "unload", CORPUS, home=home)
        folder, held = bench.corpus(words)
        source, form = (folder, "text") if bench.load_text else (bench.conllu(size), "CoNLL-U")
        bench.once(f"load corpus, {size}", "load", "corpus", source, "--name", CORPUS, home=home, words=held, note=form)
        bench.once(f"train, {size}", "train", home=home, words=held)
    with bench.row("disk, after training") as row:
        row |= homes.disk(home)


def teach(bench: Bench) -> None:
    """train after a hundred examples of five words, with the large corpus in the graph."""
    home, table = homes.running(bench), bench.folder / "examples.csv"
    if EXAMPLES in bench.graphwsd("status", home=home)[1]:
        bench.graphwsd("unload", EXAMPLES, home=home)
    bench.graphwsd("train", home=home)
    note = _write_examples(bench.conllu("tenth"), table)
    if bench.once("load examples", "load", "examples", table, "--name", EXAMPLES, home=home, note=note):
        bench.once("train, after examples", "train", home=home)


def _write_examples(tagged: Path, table: Path) -> str:
    """Of the commonest nouns that were tagged in several senses: the more uses, the more there is to tag again."""
    uses = defaultdict(list)
    for sentence in sentences.parsed(tagged):
        for mark in sentence.marks:
            if "%1:" in (key := mark.senses[0]) and texts.size(sentence.text) <= 60:
                uses[key.partition("%")[0]].append((key, sentence.text, spell_place(word_spans(sentence, mark.tokens))))
    ranked = sorted(uses, key=lambda noun: (len({key for key, _, _ in uses[noun]}) == 1, -len(uses[noun])))
    rows = [row for noun in ranked[:TAUGHT_WORDS] for row in texts.shuffled(uses[noun])[:EXAMPLES_EACH]]
    with table.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("sense", "sentence", "place"), *rows])
    return f"{len(rows)} of {', '.join(ranked[:TAUGHT_WORDS])}"
