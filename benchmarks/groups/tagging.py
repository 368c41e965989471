"""`graphwsd tag` as a whole process."""

import sys

from benchmarks import texts
from benchmarks.bench import GRAPHWSD, Bench
from graphwsd.downloads.models import english_parser_path

PARSED_METHODS = ("first", "density", "analogy")


def _tag(bench: Bench, name: str, words: int, workers: int, *options: object, one_file: bool = False) -> None:
    folder, held = bench.corpus(words, one_file)
    options = options if "-o" in options else (*options, "-o", bench.folder / "discarded.jsonl")
    bench.once(name, "tag", folder, "--workers", workers, *options, cores=workers, words=held)
    (bench.folder / "discarded.jsonl").unlink(missing_ok=True)


def start(bench: Bench) -> None:
    """--help, and a sentence and a page from a cold start, beside loading spaCy's model."""
    bench.repeated("--help", *GRAPHWSD, "--help")
    load = "import sys, spacy; spacy.load(sys.argv[1], exclude=['ner'])"
    bench.repeated("spaCy, loading alone", sys.executable, "-c", load, english_parser_path())
    for size, (text, *_) in texts.short_texts().items():
        bench.repeated(f"tag, {size}", *GRAPHWSD, "tag", "--text", text)


def tag(bench: Bench) -> None:
    """Raw text on two workers, at the large size and a tenth of it. Later groups read its CoNLL-U."""
    for size, words in bench.sizes.items():
        _tag(bench, f"tag, {size}, 2 workers", words, 2, "-o", bench.conllu(size))


def variants(bench: Bench) -> None:
    """A tenth of the text on one worker, and by maxent on two."""
    _tag(bench, "tag, tenth, 1 worker", bench.sizes["tenth"], 1)
    _tag(bench, "tag, tenth, 2 workers, maxent", bench.sizes["tenth"], 2, "--method", "maxent")


def one_worker(bench: Bench) -> None:
    """The large text on one worker."""
    _tag(bench, "tag, large, 1 worker", bench.words, 1)


def conllu(bench: Bench) -> None:
    """first, density and analogy on the large CoNLL-U, on one core."""
    words = bench.results.rows["tag, large, 2 workers"]["words"]
    for method in PARSED_METHODS:
        options = ("--method", method, "--workers", 1, "-o", bench.folder / "retagged.conllu")
        bench.once(f"tag, CoNLL-U, {method}", "tag", bench.conllu("large"), *options, cores=1, words=words)


def _memory(bench: Bench, layout: str) -> None:
    for size, words in (("half", bench.words // 2), ("fivefold", bench.words * 5)):
        _tag(bench, f"tag, {size}, {layout}", words, 2, one_file=layout == "one file")


def memory(bench: Bench) -> None:
    """Peak memory on five times the large size and on half of it, in many files."""
    _memory(bench, "many files")


def memory_one_file(bench: Bench) -> None:
    """The same, in one file."""
    _memory(bench, "one file")
