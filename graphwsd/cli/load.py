"""`graphwsd load`, `unload` and `export`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option, Typer

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import fetch_parser, open_graph, set_up_if_missing
from graphwsd.files import text_output, walk
from graphwsd.formats.reports import format_rows
from graphwsd.graph.sources import WORDNET, all_sources
from graphwsd.options import InputOptions
from graphwsd.parameters import taking
from graphwsd.progress import log
from graphwsd.workers import Workers

app = Typer(help="Load senses, examples or text into the graph.", no_args_is_help=True)

Name = Annotated[str, Option("--name", help="What to call it. Loading a name again replaces it.")]
Paths = Annotated[list[str], Argument(help="Files or folders.", callback=shared.expanded)]
NEXT = "Run `graphwsd train` to use it."


@app.command()
def wordnet(
    source: Annotated[
        str | None,
        Argument(
            metavar="[PATH|ID]", help="WN-LMF, a tab file, a dict folder or an id like oewn:2024. By default 3.0."
        ),
    ] = None,
    name: Annotated[
        str | None, Option(help="What to call it. By default its id, and for a dict folder wordnet.")
    ] = None,
) -> None:
    """Load a wordnet in any language, with its relations, definitions, examples and counts."""
    from graphwsd.downloads.corpora import corpus_path
    from graphwsd.loaders.alignment import shares_synsets
    from graphwsd.loaders.wordnet import load_wordnets
    from graphwsd.loaders.wordnet_packages import read_wordnets
    from graphwsd.loaders.wordnet_sources import check_wordnets, name_wordnets

    wordnets = name_wordnets(read_wordnets(source or corpus_path(WORDNET)), name)
    for rows in wordnets.values():
        fetch_parser(rows.header.language)
    with open_graph() as graph:
        check_wordnets(all_sources(graph), wordnets)
        if WORDNET not in wordnets and any(map(shares_synsets, wordnets.values())):
            set_up_if_missing(graph, WORDNET)
        load_wordnets(graph, wordnets, Workers(None))
    log.info(NEXT)


@app.command()
@taking(shared.READING.values())
def corpus(
    paths: Paths,
    name: Name,
    language: Annotated[str | None, Option(metavar="CODE", help="The text's language. By default English.")] = None,
    metadata: Annotated[str | None, Option(metavar="TABLE", help="A doc column, and fields such as year.")] = None,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    **asked: Any,
) -> None:
    """Load untagged texts, documents or tables."""
    from graphwsd.formats.registry import read_blocks
    from graphwsd.loaders.corpus import load_corpus, read_metadata

    reading = InputOptions(**asked)
    fields = read_metadata(metadata, reading.encoding) if metadata else None
    files = [file for file in walk(paths) if not (metadata and file != "-" and Path(file).samefile(metadata))]
    fetch_parser(language or "en")
    with open_graph() as graph:
        blocks = read_blocks(files, reading)
        load_corpus(graph, blocks, name, language, fields, Workers(workers, scheduler))
    log.info(NEXT)


@app.command()
def examples(
    paths: Paths,
    name: Name,
    lexicon: Annotated[str | None, Option(metavar="NAME", help="Whose senses. By default wordnet.")] = None,
    append: Annotated[bool, Option("--append", help="Add to the name instead of replacing it.")] = False,
    encoding: shared.Encoding = "utf-8",
) -> None:
    """Load sense-tagged CoNLL-U, evaluation or Senseval XML with its keys, or a table (CSV, TSV or XLSX)."""
    from graphwsd.loaders.examples import lexicon_of, load_examples

    files = walk(paths)
    with open_graph() as graph:
        set_up_if_missing(graph, lexicon_of(all_sources(graph), name, lexicon))
        load_examples(graph, files, name, lexicon, append, encoding, Workers(None))
    log.info(NEXT)


@app.command()
def inventory(
    file: Annotated[str, Argument(help="A table with lemma, pos, sense and definition.")],
    name: Name,
    language: Annotated[str | None, Option(metavar="CODE", help="For a lexicon of its own.")] = None,
    extends: Annotated[str | None, Option(metavar="LEXICON", help="Add the senses to this lexicon.")] = None,
    examples: Annotated[str | None, Option(metavar="FILE", help="Examples to keep under the same name.")] = None,
    encoding: shared.Encoding = "utf-8",
) -> None:
    """Load your own senses, for any language."""
    from graphwsd.loaders.inventory import load_inventory

    if (language is None) == (extends is None):
        raise BadParameter("Give --language for a lexicon of its own, or --extends to add to one.")
    walk([file, examples] if examples else [file])
    fetch_parser(language or "")
    with open_graph(extends) as graph:
        load_inventory(graph, file, name, language, extends, encoding, examples, Workers(None))
    log.info(NEXT)


def unload(
    name: Annotated[str, Argument(help="A name that `graphwsd status` lists.")],
    last: Annotated[int | None, Option(min=1, metavar="N", help="Take back only its N latest annotations.")] = None,
) -> None:
    """Take a load out of the graph."""
    from graphwsd.loaders.annotations import take_back
    from graphwsd.loaders.unload import unload

    with open_graph() as graph:
        if last:
            take_back(graph, name, last)
        else:
            unload(graph, name)


def export(
    name: Annotated[str, Argument(help="Loaded examples, or an inventory.")],
    output: shared.Output = None,
    format: Annotated[
        Literal["table", "csv", "tsv", "json"] | None,
        Option(help="By default the output file's ending says, or else csv."),
    ] = None,
    examples: Annotated[bool, Option("--examples", help="Write an inventory's examples, not its senses.")] = False,
) -> None:
    """Write examples or an inventory as a table that loads again."""
    from graphwsd.loaders.export import export

    written = format or shared.format_for(output, {".csv": "csv", ".tsv": "tsv", ".json": "json"}, "csv")
    with open_graph() as graph:
        columns, rows = export(graph, name, examples)
    with text_output(output) as stream:
        stream.write(format_rows(rows, written, columns))
