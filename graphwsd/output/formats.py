"""The formats of `tag`. The output is `head`, then each block as rendered, then `tail`."""

from collections.abc import Callable
from typing import NamedTuple

from graphwsd.output import conllu, jsonl, key, page, spreadsheet, terminal
from graphwsd.records import TaggedSentence


class Format(NamedTuple):
    render: Callable[[list[TaggedSentence], bool], str]  # one block, and whether it opens a document
    head: str = ""
    tail: str = ""


FORMATS = {
    "table": Format(terminal.render),
    "jsonl": Format(jsonl.render),
    "conllu": Format(conllu.render),
    "csv": Format(spreadsheet.render, spreadsheet.HEAD),
    "key": Format(key.render),
    "html": Format(page.render, page.HEAD, page.TAIL),
}
