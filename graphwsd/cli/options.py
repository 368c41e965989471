"""Options that several commands take."""

import os
from collections.abc import Mapping
from glob import glob
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

from typer import Argument, BadParameter, Option

from graphwsd.options import InputOptions, Options
from graphwsd.parameters import About, described

WINDOWS = os.name == "nt"
_NOT_WRITTEN = (
    ".xlsx",
    ".xls",
    ".ods",
    ".doc",
    ".docx",
    ".odt",
    ".pdf",
    ".parquet",
    ".zip",
    ".gz",
    ".bz2",
    ".xz",
    ".zst",
)
# Endings that promise a format to whatever opens the file.
_PROMISES = (
    ".csv",
    ".tsv",
    ".json",
    ".jsonl",
    ".ndjson",
    ".conllu",
    ".conll",
    ".html",
    ".htm",
    ".xml",
    ".tei",
    ".vrt",
    ".vert",
    ".srt",
    ".vtt",
    ".rtf",
)


def _text_file(path: str | None) -> str | None:
    if path and path.lower().endswith(_NOT_WRITTEN):
        raise BadParameter(
            "graphwsd writes only text. For a spreadsheet, end the name in .csv; to pack it, use a pipe."
        )
    return path


def format_for(path: str | None, by_ending: Mapping[str, str], default: str) -> str:
    """The format that an output file's name asks for. It is an error if that is none of those `by_ending`."""
    ending = Path(path or "").suffix.lower()
    if ending in _PROMISES and ending not in by_ending:
        raise BadParameter(f"This command writes no {ending} files. It writes {', '.join(by_ending)}.")
    return by_ending.get(ending, default)


def expanded(paths: list[str] | None) -> list[str] | None:
    """Windows's shells leave ~ and wildcards to the program. A name that exists, or matches nothing, stays."""
    if not (paths and WINDOWS):
        return paths
    found = []
    for path in map(os.path.expanduser, paths):
        matches = [] if os.path.lexists(path) else sorted(glob(path, recursive=True))  # noqa: PTH207
        found += matches or [path]
    return found


def for_typer(parameter: Parameter, about: About) -> Parameter:
    """A parameter with no default is an argument, and any other an option."""
    kind = parameter.annotation
    if parameter.default is parameter.empty:
        return parameter.replace(annotation=Annotated[kind, Argument(help=about.help)])
    if about.choices or Path in get_args(kind):
        kind = cast(Any, Literal)[tuple(about.choices)] if about.choices else str
    flag = "--" + parameter.name.replace("_", "-")
    option = Option(flag, help=about.help, metavar=about.metavar, min=about.least, max=about.most)
    return parameter.replace(annotation=Annotated[kind, option])


TAGGING = {parameter.name: for_typer(parameter, about) for parameter, about in described(Options)}
READING = {parameter.name: for_typer(parameter, about) for parameter, about in described(InputOptions)}
ReportFormat = Annotated[Literal["table", "csv", "json"], Option("--format", help="How to print the result.")]
Encoding = Annotated[str, Option(metavar="NAME", help="The input's encoding, such as cp1252.")]
Output = Annotated[
    str | None,
    Option(
        "--output", "-o", metavar="FILE", callback=_text_file, help="Write here, replacing the file only on success."
    ),
]
Model = Annotated[str | None, Option(metavar="DIR", help="A model from `graphwsd model export`.")]
WorkerCount = Annotated[
    int | None,
    Option("--workers", min=1, max=1024, metavar="N", help="Local processes. By default all cores, for large input."),
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
