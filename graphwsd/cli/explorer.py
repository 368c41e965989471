"""Opens the graph for a command that only asks it something."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from graphwsd.cli.first_use import open_graph

if TYPE_CHECKING:
    from graphwsd.explorer import Explorer


@contextmanager
def open_explorer(lexicon: str | None = None) -> Iterator["Explorer"]:
    """`lexicon` is the one that the command is about, if any."""
    _import_driver_alone()
    from graphwsd.explorer import Explorer

    with open_graph(lexicon) as graph:
        yield Explorer(lexicon or "wordnet", graph=graph)


def _import_driver_alone() -> None:
    """The driver imports these if it can, to accept their values as parameters. That takes longer than a query.

    Only a command may hide them. In a caller's process, it would break their other threads' imports, and their own
    use of the driver.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
