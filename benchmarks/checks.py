"""The targets, each computed from the measurements."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from benchmarks.groups.exploring import commands
from benchmarks.groups.tagging import PARSED_METHODS
from benchmarks.processes import Row

RATE, DEFAULT = "words_per_second", "tag, large, 2 workers"
COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


class Check(NamedTuple):
    name: str
    field: str
    rows: list[str]
    combine: Callable[..., float]  # takes that field of each row
    target: str = ""


def _ratio(name: str, field: str, above: str, below: str, target: str = "") -> Check:
    return Check(name, field, [above, below], operator.truediv, target)


def _most(name: str, field: str, rows: list[str], target: str) -> Check:
    return Check(name, field, rows, lambda *values: max(values), target)


def _checks() -> Iterator[Check]:
    for other, target in {"spaCy, parsing alone": ">= 0.65", "BERT-base": ">= 6", "pywsd": "> 1"}.items():
        yield _ratio(f"rate of 2 workers / {other}", RATE, DEFAULT, other, target)
    floors = ["spaCy, parsing alone", "encoder alone"]
    yield Check("rate of both floors on 2 cores / spaCy, parsing alone", RATE, floors, lambda p, e: 2 * e / (p + e))
    yield _ratio("rate of 2 workers / 1 worker, on a tenth", RATE, "tag, tenth, 2 workers", "tag, tenth, 1 worker")
    yield _most("MB a worker, mapped files included", "worker_mb", [DEFAULT], "< 1024")
    for method in PARSED_METHODS:
        yield _ratio(f"rate of {method} / NLTK's Lesk", RATE, f"tag, CoNLL-U, {method}", "NLTK's Lesk", ">= 0.5")
    yield _most("seconds for --help", "seconds", ["--help"], "< 0.3")
    cold = ["tag, sentence", "spaCy, loading alone"]
    yield Check("seconds for a cold sentence, over loading spaCy", "seconds", cold, operator.sub, "<= 1")
    yield Check("ms for a warm sentence", "seconds", ["Python API, sentence"], lambda seconds: 1000 * seconds, "< 15")
    yield _most("seconds for setup", "seconds", ["setup"], "< 480")
    yield _most("seconds for train after examples", "seconds", ["train, after examples"], "< 20")
    for row in ("tag, {}, 2 workers", "load corpus, {}", "train, {}"):
        name = f"time of {row.partition(',')[0]}, large / tenth"
        yield _ratio(name, "seconds", row.format("large"), row.format("tenth"), "<= 11")
    for layout in ("many files", "one file"):
        name = f"peak memory of tag, fivefold / half, {layout}"
        yield _ratio(name, "tree_mb", f"tag, fivefold, {layout}", f"tag, half, {layout}", "<= 1.3")
    for kind, limit in {"senses": 1.5, "sketch": 1.5, "concordance": 1.5, "cypher": 1.5, "analogies": 2}.items():
        rows = [" ".join(command) for command in commands() if command[0] == kind]
        yield _most(f"seconds for {kind}, at worst", "seconds", rows, f"< {limit}")


def verdicts(rows: Mapping[str, Row]) -> Iterator[Row]:
    for check in _checks():
        shown: Row = {"check": check.name, "value": None, "target": check.target, "verdict": ""}
        if lacking := next((name for name in check.rows if check.field not in rows.get(name, ())), None):
            yield shown | {"verdict": f"{lacking} failed" if lacking in rows else "not measured"}
            continue
        value = check.combine(*(rows[name][check.field] for name in check.rows))
        if check.target:
            sign, limit = check.target.split()
            shown["verdict"] = "met" if COMPARISONS[sign](value, float(limit)) else "MISSED"
        yield shown | {"value": round(value, 2)}
