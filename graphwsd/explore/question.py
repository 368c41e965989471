"""A question to the graph is one function, from which `Explorer`'s method, the command and the web route all come.

It has the name of its module. Beside it, `table` lays its answer out for CSV and `listing` for a terminal. Those two
also get the arguments that it was asked with.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from inspect import Parameter, signature
from types import ModuleType
from typing import Annotated, Any, ParamSpec, TypeVar

from graphwsd.parameters import About, check, described

P = ParamSpec("P")
R = TypeVar("R")

Row = dict[str, Any]
Table = tuple[list[str], list[Row]]  # the columns, and the rows
Names = str | Sequence[str]

WordName = Annotated[str, About("A word in any form (bank, bank.v, geese), a sense key, a synset or an offset.")]
Corpora = Annotated[Names, About("Only this corpus. Repeatable. By default all.", "NAME")]
Where = Annotated[Names, About("Only such documents. Also !=, <, <=, > and >=. Repeatable.", "FIELD=VALUE")]


def question(ask: Callable[P, R]) -> Callable[P, R]:
    """Check the arguments against their descriptions, and answer from one state of the graph."""
    declared = signature(ask)

    @wraps(ask)
    def answer(*positional: P.args, **named: P.kwargs) -> R:
        given = declared.bind(*positional, **named).arguments
        check(ask, given)
        return given["asker"].graph.consistently(lambda: ask(*positional, **named))

    return answer


def parameters_of(ask: Callable[..., Any]) -> Iterator[tuple[Parameter, About]]:
    """As a command line and a URL give them, where names always come as a list."""
    for parameter, about in described(ask):
        if parameter.annotation in (Names, Sequence[str]):
            parameter = parameter.replace(
                annotation=list[str], default=[] if parameter.default == () else parameter.empty
            )
        yield parameter, about


def column_for(field: str, taken: list[str]) -> str:
    """The heading of a field of metadata, beside other headings."""
    return f"document_{field}" if field in taken else field


def question_in(module: ModuleType) -> Callable[..., Any]:
    return getattr(module, module.__name__.rpartition(".")[2])
