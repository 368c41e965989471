"""`setup`, `load` and `train`, each with its server's memory."""

import csv
from collections import defaultdict
from functools import partial
from pathlib import Path

from benchmarks import homes, sentences, texts
from benchmarks.bench import Bench
from benchmarks.groups.interfaces import record_parts
from graphwsd.analysis.sentence import word_spans
from graphwsd.downloads.corpora import corpus_path
from graphwsd.downloads.java import java_home, neo4j_jars
from graphwsd.downloads.models import english_parser_path
from graphwsd.encoder.info import MINILM
from graphwsd.formats.spreadsheet import spell_place

CORPUS, EXAMPLES, CORRECTIONS = "benchmark", "benchmark-examples", "benchmark-corrections"
TAUGHT_WORDS, EXAMPLES_EACH = 5, 20
SINGLE = 21  # corrections that are timed one by one

Use = tuple[str, str, str]  # a sense, a sentence and a place


def setup(bench: Bench) -> None:
    """The whole setup in an empty home, downloads aside. The home stays, as setup/ in the folder."""
    for fetch in (java_home, neo4j_jars, english_parser_path, MINILM.download):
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


def correct(bench: Bench) -> None:
    """Add one correction and take it back, beside 100 and 5,000 others; and train after one."""
    home, tables = homes.running(bench), []
    rows = texts.shuffled(row for own in _uses(bench.conllu("tenth")).values() for row in own)
    for number, row in enumerate(rows[:SINGLE]):
        tables.append(str(_write_table(bench.folder / f"correction-{number}.csv", [row])))
    for size in (5000, 100):
        table = _write_table(bench.folder / "corrections.csv", rows[SINGLE:][:size])
        bench.graphwsd("load", "examples", table, "--name", CORRECTIONS, home=home)
        probe = partial(bench.probe, "corrections.one_by_one", None, home, name=CORRECTIONS, tables=tables)
        record_parts(bench, f"corrections, {size:,} stored", probe)
    bench.graphwsd("train", home=home)
    bench.graphwsd("load", "examples", tables[0], "--name", CORRECTIONS, "--append", home=home)
    bench.once("train, after one correction", "train", home=home)
    bench.graphwsd("unload", CORRECTIONS, home=home)


def _uses(tagged: Path) -> dict[str, list[Use]]:
    """By noun."""
    uses = defaultdict(list)
    for sentence in sentences.parsed(tagged):
        for mark in sentence.marks:
            if "%1:" in (key := mark.senses[0]) and texts.size(sentence.text) <= 60:
                uses[key.partition("%")[0]].append((key, sentence.text, spell_place(word_spans(sentence, mark.tokens))))
    return uses


def _write_table(table: Path, rows: list[Use]) -> Path:
    with table.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("sense", "sentence", "place"), *rows])
    return table


def _write_examples(tagged: Path, table: Path) -> str:
    """Of the commonest nouns that were tagged in several senses: the more uses, the more there is to tag again."""
    uses = _uses(tagged)
    ranked = sorted(uses, key=lambda noun: (len({key for key, _, _ in uses[noun]}) == 1, -len(uses[noun])))
    rows = [row for noun in ranked[:TAUGHT_WORDS] for row in texts.shuffled(uses[noun])[:EXAMPLES_EACH]]
    _write_table(table, rows)
    return f"{len(rows)} of {', '.join(ranked[:TAUGHT_WORDS])}"
