"""Options that several commands take."""

import os
from glob import glob
from typing import Annotated, Literal

from typer import BadParameter, Option

WINDOWS = os.name == "nt"
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".zip", ".gz", ".bz2", ".xz", ".zst")


def _text_file(path: str | None) -> str | None:
    if path and path.lower().endswith(_NOT_WRITTEN):
        raise BadParameter(
            "graphwsd writes only text. For a spreadsheet, end the name in .csv; to pack it, use a pipe."
        )
    return path


def expanded(paths: list[str] | None) -> list[str] | None:
    """Windows's shells leave ~ and wildcards to the program. A name that exists, or matches nothing, stays."""
    if not (paths and WINDOWS):
        return paths
    found = []
    for path in map(os.path.expanduser, paths):
        matches = [] if os.path.lexists(path) else sorted(glob(path, recursive=True))  # noqa: PTH207
        found += matches or [path]
    return found


Table = Annotated[Literal["table", "csv", "json"], Option("--format", help="How to print the result.")]
Lexicon = Annotated[str, Option(metavar="NAME", help="Whose senses: wordnet, or a loaded inventory's.")]
Domain = Annotated[str | None, Option(metavar="CORPUS", help="Adapt to a loaded corpus.")]
Encoding = Annotated[str, Option(metavar="NAME", help="The input's encoding, such as cp1252.")]
Output = Annotated[
    str | None,
    Option(
        "--output", "-o", metavar="FILE", callback=_text_file, help="Write here, replacing the file only on success."
    ),
]
InputFormat = Annotated[
    Literal["text", "jsonl", "conllu", "xml"] | None, Option(help="By default each file's ending says.")
]
Method = Annotated[
    Literal["combined", "maxent", "density", "analogy", "first"] | None,
    Option(help="By default the best that the lexicon has."),
]
Categories = Annotated[
    str | None, Option(metavar="supersense|broad|FILE", help="Give each word its likeliest coarse category.")
]
MinConfidence = Annotated[float, Option(min=0, max=1, metavar="P", help="Leave less certain words untagged.")]
Model = Annotated[str | None, Option(metavar="DIR", help="A model from `graphwsd model export`.")]
WorkerCount = Annotated[
    int | None,
    Option(
        "--workers",
        min=1,
        max=1024,
        metavar="N",
        help="Local processes. By default all cores, for large input.",
    ),
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
