"""The formats that `tag` reads and writes, by name and by a file's ending."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import ending_of, read_chunks, walk
from graphwsd.formats import conllu, evaluation_xml, html_page, jsonl, spreadsheet, terminal
from graphwsd.formats.not_prose import markup_format
from graphwsd.formats.plain import opening_of
from graphwsd.options import READERS, InputOptions
from graphwsd.records import TaggedSentence


class OutputFormat(NamedTuple):
    """The output is `head`, then each block as rendered, then `tail`."""

    render: Callable[[list[TaggedSentence], bool], str]  # one block, and whether it opens a document
    head: str = ""
    tail: str = ""


OUTPUT_FORMATS = {
    "table": OutputFormat(terminal.render),
    "jsonl": OutputFormat(jsonl.render),
    "conllu": OutputFormat(conllu.render),
    "csv": OutputFormat(spreadsheet.render, spreadsheet.HEAD),
    "key": OutputFormat(evaluation_xml.render_keys),
    "html": OutputFormat(html_page.render, html_page.HEAD, html_page.TAIL),
}
OUTPUT_ENDINGS = {
    ".csv": "csv",
    ".key": "key",
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".conllu", ".conll"], "conllu"),
    **dict.fromkeys([".html", ".htm"], "html"),
}
_ENDINGS = {
    "jsonl": ".jsonl .ndjson",
    "json": ".json",
    "csv": ".csv",
    "tsv": ".tsv .tab",
    "xlsx": ".xlsx .xlsm",
    "html": ".html .htm .xhtml",
    "markdown": ".md .markdown .mdown .mkd .rmd .qmd",
    "docx": ".docx .docm",
    "pdf": ".pdf",
    "srt": ".srt",
    "vtt": ".vtt",
    "tei": ".tei",
    "vertical": ".vrt .vert",
    "conllu": ".conllu .conll",
    "xml": ".xml",
}
ENDINGS = {ending: name for name, endings in _ENDINGS.items() for ending in endings.split()}


def format_of(path: str | Path) -> str:
    """The input format that a file's ending stands for. Where several share one, the first tags tell."""
    ending = ending_of(path)
    if ending in (".xml", ".pos") and Path(path).is_file():  # a pipe could not be read again
        with suppress(InputError), closing(read_chunks(path, "latin-1")) as chunks:  # tags are ASCII
            if name := markup_format(opening_of(chunks)):
                return name
    return ENDINGS.get(ending, "text")


def read_blocks(paths: Sequence[str | Path], options: InputOptions = InputOptions()) -> Iterator[Block]:
    """The blocks of files, folders and standard input ("-"), in order."""
    files = walk(paths)
    for count, file in enumerate(files, 1):
        name = options.input_format or format_of(file)
        reader = import_module(f"graphwsd.formats.{READERS[name]}")  # and only now its library
        for block in reader.read(file, options if name == "text" else replace(options, input_format=name)):
            if block.parsed and count < len(files):
                block.parsed[-1] = conllu.closed(block.parsed[-1])
            yield block
