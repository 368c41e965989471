"""Text out: the formats of `tag`, and tables for every other command."""

from graphwsd.output.formats import FORMATS
from graphwsd.output.jsonl import record

__all__ = ["FORMATS", "record"]
