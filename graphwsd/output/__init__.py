"""Text out: the formats of `tag`, and tables for every other command."""

from graphwsd.output.formats import FORMATS, Format
from graphwsd.output.jsonl import record
from graphwsd.text.cells import parse_place

__all__ = ["FORMATS", "Format", "parse_place", "record"]
