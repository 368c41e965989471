"""The tables that a run ends with."""

from benchmarks.checks import verdicts
from benchmarks.processes import Row
from benchmarks.results import Results
from graphwsd.formats.reports import format_rows

COLUMNS = {
    "seconds": "seconds",
    "slowest": "slowest",
    "words": "words",
    "words_per_second": "words/s",
    "tree_mb": "tree MB",
    "tree_private_mb": "(private)",
    "worker_mb": "worker MB",
    "worker_private_mb": "(own)",
    "neo4j_mb": "Neo4j MB",
}
NOTES = {"f1": "F1 {}", "graph_mb": "graph {} MB", "model_mb": "model {} MB", "note": "{}", "error": "{}"}


def _shown(name: str, row: Row) -> Row:
    notes = ", ".join(form.format(row[field]) for field, form in NOTES.items() if field in row)
    return {"measurement": name, **{title: row.get(field) for field, title in COLUMNS.items()}, "notes": notes}


def report(results: Results) -> str:
    heading = "{processor}, {cores} cores, {memory_gb} GB, {system}".format(**results.conditions["hardware"])
    measurements = format_rows([_shown(*item) for item in results.rows.items()], "table")
    return f"{heading}\n\n{measurements}\n{format_rows(list(verdicts(results.rows)), 'table')}"
