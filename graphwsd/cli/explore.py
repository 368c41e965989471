"""The commands that ask the graph a question. Their options are those of the questions in graphwsd/explore."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from inspect import Parameter
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import open_graph
from graphwsd.explore import analogies, concordance, density, senses, sketch, special
from graphwsd.explore.question import parameters_of, question_in
from graphwsd.files import text_output
from graphwsd.formats.reports import print_json, print_rows
from graphwsd.formats.terminal import printable
from graphwsd.graph.sources import WORDNET
from graphwsd.parameters import taking

if TYPE_CHECKING:
    from graphwsd.explorer import Explorer

SHOWN = 8  # collocates of a relation, in a terminal
_TOP = f"Rows for each relation; 0 for all. A table has {SHOWN}."
_Lexicon = Annotated[str, Option(metavar="NAME", help="Whose senses: wordnet, or another loaded lexicon's.")]


def _answer(module: ModuleType, lexicon: str, format: str, classes: bool = False, **asked: Any) -> None:
    with open_explorer(lexicon) as explorer:
        found = question_in(module)(explorer, **asked)
    if format == "csv" or classes:
        columns, rows = sketch.class_table(found) if classes else module.table(found, **asked)
        print_rows(rows, format, columns)
    elif format == "json":
        print_json(found)
    elif listing := "\n".join(map(printable, module.listing(found, **asked))).rstrip():
        with text_output(None) as output:
            output.write(listing + "\n")


def _sketch(
    top: Annotated[int | None, Option(min=0, metavar="N", help=_TOP)] = None,
    classes: Annotated[bool, Option("--classes", help="Only the classes that a verb's slots generalize to.")] = False,
    **asked: Any,
) -> None:
    if classes and asked["against"] is not None:
        raise BadParameter("A contrast has no classes. Give --classes or --against.")
    _answer(sketch, classes=classes, top=SHOWN * (asked["format"] == "table") if top is None else top, **asked)


def _command(module: ModuleType) -> Callable[..., None]:
    ask, command = question_in(module), _sketch if module is sketch else lambda **asked: _answer(module, **asked)
    command.__name__, command.__doc__ = ask.__name__, (ask.__doc__ or "").partition("\n")[0]
    own = [shared.for_typer(parameter, about) for parameter, about in parameters_of(ask) if about.help]
    format = Parameter("format", Parameter.KEYWORD_ONLY, default="table", annotation=shared.ReportFormat)
    lexicon = Parameter("lexicon", Parameter.KEYWORD_ONLY, default=WORDNET, annotation=_Lexicon)
    return taking([*own, lexicon, format])(command)


COMMANDS = list(map(_command, (senses, sketch, concordance, special, density, analogies)))


@contextmanager
def open_explorer(lexicon: str | None = None) -> Iterator["Explorer"]:
    """`lexicon` is the one that the command is about, if any."""
    _import_driver_alone()
    from graphwsd.explorer import Explorer

    with open_graph(lexicon) as graph:
        yield Explorer(lexicon or WORDNET, graph=graph)


def _import_driver_alone() -> None:
    """The driver imports these if it can, to accept their values as parameters.

    That makes a `senses` command of 0.35 s a tenth slower, and 0.3 s slower where pandas and PyArrow are installed.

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
