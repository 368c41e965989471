"""Accuracy in other languages: `python -m benchmarks.languages DATA`. It loads the sets into the current graph."""

import gzip
import subprocess
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from graphwsd import Tagger
from graphwsd.formats.reports import print_rows
from graphwsd.tagging.evaluation import evaluate, read_gold

WORDNETS, DICTIONARIES = ("it", "sl", "ca"), ("es", "nl", "sl")
SHOWN = ("instances", "f1", "calibration_error")


def _run(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "graphwsd", *map(str, arguments)], check=True)


def _load(data: Path) -> None:
    for code in WORDNETS:
        _run("load", "wordnet", data / "omw" / f"{code}.lmf.xml.gz", "--name", f"omw-{code}")
    with TemporaryDirectory() as scratch:
        for code in DICTIONARIES:
            table = Path(scratch, f"{code}.tsv")
            table.write_bytes(gzip.decompress((data / "dictionaries" / f"{code}.tsv.gz").read_bytes()))
            _run("load", "inventory", table, "--name", f"dict-{code}", "--language", code)
    _run("load", "inventory", data / "italian" / "inventory.tsv", "--name", "elexis", "--language", "it")
    _run("load", "examples", data / "italian" / "seeds.conllu", "--name", "seeds", "--lexicon", "elexis")
    _run("train")


def _scored(lexicon: str, *files: Path) -> dict:
    engine = Tagger(lexicon=lexicon).engine
    rows = {
        row["system"]: row for row in evaluate(engine, read_gold(engine, *map(str, files))) if row["words"] == "all"
    }
    own = {name: rows[engine.config.method][name] for name in SHOWN}
    return {"lexicon": lexicon, **own, "first_sense": rows["first sense"]["f1"]}


def _with_mean(rows: list[dict]) -> list[dict]:
    means = {
        name: round(mean(row[name] for row in rows), 3 if name == "calibration_error" else 1)
        for name in (*SHOWN[1:], "first_sense")
    }
    return [*rows, {"lexicon": "mean", "instances": None, **means}]


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The folder with omw/, dictionaries/ and italian/.")],
    load: Annotated[bool, typer.Option(help="Load the lexicons and train first.")] = True,
) -> None:
    """Score the default method on wordnets and dictionaries with no examples, and on Italian verbs with seeds."""
    if load:
        _load(data)
    files = {code: [data / "omw" / f"{code}.{end}" for end in ("data.xml", "gold.key.txt")] for code in WORDNETS}
    rows = _with_mean([_scored(f"omw-{code}", *own) for code, own in files.items()])
    rows += _with_mean([_scored(f"dict-{code}", data / "dictionaries" / f"{code}.conllu") for code in DICTIONARIES])
    print_rows([*rows, _scored("elexis", data / "italian" / "test.conllu")], "table")


if __name__ == "__main__":
    typer.run(main)
