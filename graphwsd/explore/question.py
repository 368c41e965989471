"""A question to the graph is one function, from which `Explorer`'s method, the command and the web route all come.

It has the name of its module. Beside it, `table` lays its answer out for CSV and `listing` for a terminal. Those two
also get the arguments that it was asked with.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any, ParamSpec, TypeVar

from graphwsd.errors import InputError
from graphwsd.files import encodable
from graphwsd.parameters import About, described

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
    declared, parameters = signature(ask), list(described(ask))

    @wraps(ask)
    def answer(*positional: P.args, **named: P.kwargs) -> R:
        given = declared.bind(*positional, **named).arguments
        for parameter, about in parameters:
            if (value := given.get(parameter.name, parameter.default)) is parameter.default:
                continue
            if about.least is not None and not (isinstance(value, int) and about.least <= value < 2**63):
                raise InputError(f"{parameter.name} is {value!r}. Give a whole number, {about.least} or more.")
            if parameter.annotation in (str, str | None) and not is_text(value):
                raise InputError(f"{parameter.name} is {value!r}. Give one string of valid Unicode.")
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


def is_text(given: object) -> bool:
    """A command line that is not UTF-8 gives strings that Neo4j cannot take."""
    return isinstance(given, str) and encodable(given) == given


def column_for(field: str, taken: list[str]) -> str:
    """The heading of a field of metadata, beside other headings."""
    return f"document_{field}" if field in taken else field
