"""`graphwsd tag` and `graphwsd evaluate`."""

import os
import sys
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import fetch_parser, open_config
from graphwsd.files import text_output, walk
from graphwsd.formats.reports import print_rows
from graphwsd.options import InputOptions, Options
from graphwsd.parameters import taking
from graphwsd.workers import Workers

_IF_FOREIGN = "so it gets no senses. Give --language {}, or --language en to tag it as English."


@taking([*shared.READING.values(), *shared.TAGGING.values()])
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
    **asked: Any,
) -> None:
    """Tag each content word of texts, documents or tables with its sense."""
    from graphwsd.analysis.foreign import LanguageCheck
    from graphwsd.formats.plain import text_blocks
    from graphwsd.formats.registry import OUTPUT_ENDINGS, format_of, read_blocks
    from graphwsd.tagging.categories import BUILT_IN
    from graphwsd.tagging.streams import rendered

    if text is not None and paths:
        raise BadParameter("Give files or --text, not both.")
    if text is None and not paths and sys.stdin.isatty():
        raise BadParameter('Give files, --text "...", or text on standard input.')
    if paths and len(paths[0].split()) > 2 and not {"/", "\\"} & set(paths[0]) and not os.path.lexists(paths[0]):
        raise BadParameter(f'No file is named {paths[0][:60]!r}. To tag a text, write --text "...".')
    written = format or shared.format_for(output, OUTPUT_ENDINGS, "table")
    files = [] if text is not None else walk(paths or ["-"])
    reading = InputOptions(**{name: asked.pop(name) for name in shared.READING})
    options, categories = Options(**asked), asked["categories"]
    with text_output(output, [*files, categories] if categories and categories not in BUILT_IN else files) as stream:
        config = open_config(model, options, reading.encoding)
        if not model and not scheduler and {reading.input_format or format_of(file) for file in files} != {"conllu"}:
            fetch_parser(config.model.lexicon.language)
        blocks = read_blocks(files, reading) if text is None else text_blocks(text, "text")
        if options.assumes_english:
            blocks = LanguageCheck(_IF_FOREIGN).marked(blocks)
        live = "-" in files and not sys.stdin.seekable() and not scheduler and (workers or 1) == 1
        pool = Workers(1 if live else workers, scheduler)
        for part in rendered(config, blocks, written, pool, live):
            stream.write(part)
            stream.flush()


@taking(option for name, option in shared.TAGGING.items() if name not in ("top", "explain"))
def evaluate(
    path: Annotated[str, Argument(metavar="FILE", help="Evaluation XML, a Senseval sample, or CoNLL-U with Sense=.")],
    gold: Annotated[str | None, Option(metavar="KEYS", help="The XML's answers, if they are not beside it.")] = None,
    raw: Annotated[bool, Option("--raw", help="Tag the file as running text, with no word or lemma given.")] = False,
    errors: Annotated[
        str | None, Option(metavar="FILE", callback=shared._text_file, help="List each mistake here, as CSV.")
    ] = None,
    model: shared.Model = None,
    encoding: shared.Encoding = "utf-8",
    format: shared.ReportFormat = "table",
    **asked: Any,
) -> None:
    """Score a method against gold senses, beside the baselines."""
    from contextlib import nullcontext
    from pathlib import Path

    from graphwsd.formats.evaluation_xml import is_key_file
    from graphwsd.tagging import mistakes, raw_evaluation
    from graphwsd.tagging.engine import Engine
    from graphwsd.tagging.evaluation import evaluate, gold_blocks

    shared.format_for(errors, {".csv": "csv"}, "csv")
    walk([path, *filter(None, [gold])])
    keys_beside = [file for file in Path(path).parent.glob("*") if is_key_file(file.name)]
    inputs = [file for file in (path, gold, model, asked["categories"], *keys_beside) if file and Path(file).exists()]
    with text_output(errors, inputs) if errors is not None else nullcontext() as stream:
        options = Options(**asked)
        engine = Engine(open_config(model, raw_evaluation.for_scoring(options) if raw else options, encoding))
        blocks = gold_blocks(engine, path, gold, encoding)
        if raw:
            if not model:
                fetch_parser(engine.lexicon.language)
            answers = raw_evaluation.raw_answers(engine, blocks)
            tables = [raw_evaluation.raw_scores(engine, answers), mistakes.losses(answers)]
        else:
            answers = mistakes.given_answers(engine, blocks) if stream else []
            tables = [evaluate(engine, [sentences for _, sentences in blocks])]
        if stream:
            stream.write(mistakes.as_spreadsheet(engine.lexicon, answers))
            tables.append(mistakes.confusions(answers))
    if format != "table":  # a CSV file or a JSON list holds one table
        tables = [[row for table in tables for row in table]]
    for number, table in enumerate(filter(None, tables)):
        if number:
            print()
        print_rows(table, format)
