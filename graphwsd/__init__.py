"""Word sense disambiguation that shows its evidence. These names are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from graphwsd.errors import DatabaseError, GraphwsdError, InputError, SetupError

if TYPE_CHECKING:
    from graphwsd.document import Document
    from graphwsd.downloads.parser import english_parser_path
    from graphwsd.explorer import Explorer
    from graphwsd.records import TaggedSentence, Word
    from graphwsd.tagger import Tagger

__all__ = [
    "DatabaseError",
    "Document",
    "Explorer",
    "GraphwsdError",
    "InputError",
    "SetupError",
    "TaggedSentence",
    "Tagger",
    "Word",
    "english_parser_path",
]

_MODULES = {
    "Document": "document",
    "Explorer": "explorer",
    "TaggedSentence": "records",
    "Tagger": "tagger",
    "Word": "records",
    "english_parser_path": "downloads.parser",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command starts at once."""
        if name not in _MODULES:
            raise AttributeError(f"module 'graphwsd' has no attribute {name!r}")
        return getattr(import_module(f"graphwsd.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
