"""`graphwsd tag` and `graphwsd evaluate`."""

import os
import sys
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import fetch_parser, open_config
from graphwsd.files import text_output, walk
from graphwsd.formats.reports import print_rows
from graphwsd.options import Options
from graphwsd.parameters import taking
from graphwsd.workers import Workers


@taking(shared.TAGGING.values())
def tag(
    paths: Annotated[
        list[str] | None, Argument(help="Files or folders; - or none for standard input.", callback=shared.expanded)
    ] = None,
    text: Annotated[str | None, Option(help="Tag this text.")] = None,
    output: shared.Output = None,
    format: Annotated[
        Literal["table", "jsonl", "conllu", "csv", "key", "html"] | None,
        Option(help="By default the output file's ending says, or else table."),
    ] = None,
    model: shared.Model = None,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    encoding: shared.Encoding = "utf-8",
    input_format: shared.InputFormat = None,
    **asked: Any,
) -> None:
    """Tag each content word of plain text, JSON Lines, CoNLL-U or evaluation XML with its sense."""
    from graphwsd.formats.plain import text_blocks
    from graphwsd.formats.registry import format_of, output_format_of, read_blocks
    from graphwsd.tagging.categories import BUILT_IN
    from graphwsd.tagging.streams import rendered

    if text is not None and paths:
        raise BadParameter("Give files or --text, not both.")
    if text is None and not paths and sys.stdin.isatty():
        raise BadParameter('Give files, --text "...", or text on standard input.')
    if paths and len(paths[0].split()) > 2 and not {"/", "\\"} & set(paths[0]) and not os.path.lexists(paths[0]):
        raise BadParameter(f'No file is named {paths[0][:60]!r}. To tag a text, write --text "...".')
    files = [] if text is not None else walk(paths or ["-"])
    options, categories = Options(**asked), asked["categories"]
    with text_output(output, [*files, categories] if categories and categories not in BUILT_IN else files) as stream:
        config = open_config(model, options, encoding)
        if not model and not scheduler and {input_format or format_of(file) for file in files} != {"conllu"}:
            fetch_parser(config.model.lexicon.language)
        blocks = (
            read_blocks(files, encoding=encoding, input_format=input_format)
            if text is None
            else text_blocks(text, "text")
        )
        live = "-" in files and not sys.stdin.seekable() and not scheduler and (workers or 1) == 1
        pool = Workers(1 if live else workers, scheduler)
        for part in rendered(config, blocks, format or output_format_of(output or ""), pool, live):
            stream.write(part)
            stream.flush()


@taking(option for name, option in shared.TAGGING.items() if name not in ("top", "explain"))
def evaluate(
    path: Annotated[str, Argument(metavar="FILE", help="Evaluation XML, or CoNLL-U with Sense= in MISC.")],
    gold: Annotated[str | None, Option(metavar="KEYS", help="The XML's answers, if they are not beside it.")] = None,
    model: shared.Model = None,
    encoding: shared.Encoding = "utf-8",
    format: shared.ReportFormat = "table",
    **asked: Any,
) -> None:
    """Score a method against gold senses, beside the baselines."""
    from graphwsd.tagging.engine import Engine
    from graphwsd.tagging.evaluation import evaluate, read_gold

    walk([path, *filter(None, [gold])])
    engine = Engine(open_config(model, Options(**asked), encoding))
    print_rows(evaluate(engine, read_gold(engine, path, gold, encoding)), format)
