"""Any input as blocks."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from graphwsd.text import conllu, evaluation, jsonl, plain
from graphwsd.text.block import Block
from graphwsd.text.evaluation import read_keys
from graphwsd.text.files import ending_of, walk
from graphwsd.text.plain import text_blocks

__all__ = ["INPUT_FORMATS", "Block", "format_of", "read_blocks", "read_keys", "text_blocks"]

INPUT_FORMATS = {"text": plain.read, "jsonl": jsonl.read, "conllu": conllu.read, "xml": evaluation.read}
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
