"""The formats that `tag` reads and writes, by name and by a file's ending."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from graphwsd.analysis.block import Block
from graphwsd.files import ending_of, walk
from graphwsd.formats import conllu, evaluation_xml, html_page, jsonl, plain, spreadsheet, terminal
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
INPUT_FORMATS = {"text": plain.read, "jsonl": jsonl.read, "conllu": conllu.read, "xml": evaluation_xml.read}
ENDINGS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".conllu": "conllu",
    ".conll": "conllu",
    ".xml": "xml",
}


def format_of(path: str | Path) -> str:
    """The input format that a file's ending stands for."""
    return ENDINGS.get(ending_of(path), "text")


def output_format_of(path: str) -> str:
    ending = ending_of(path)
    name = (ENDINGS | {".htm": "html"}).get(ending, ending[1:])
    return name if name in OUTPUT_FORMATS else "table"


def read_blocks(
    paths: Sequence[str | Path], *, encoding: str = "utf-8", input_format: str | None = None
) -> Iterator[Block]:
    """The blocks of files, folders and standard input ("-"), in order."""
    files = walk(paths)
    for count, file in enumerate(files, 1):
        for block in INPUT_FORMATS[input_format or format_of(file)](file, encoding):
            if block.parsed and count < len(files):
                block.parsed[-1] = conllu.closed(block.parsed[-1])
            yield block
