"""Options that several commands take."""

from typing import Annotated, Literal

from typer import BadParameter, Option

_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".zip", ".gz", ".bz2", ".xz", ".zst")


def _text_file(path: str | None) -> str | None:
    if path and path.lower().endswith(_NOT_WRITTEN):
        raise BadParameter(
            "graphwsd writes only text. For a spreadsheet, end the name in .csv; to pack it, use a pipe."
        )
    return path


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
