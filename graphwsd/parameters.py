"""A parameter is declared once, with a description. The command line and the web API take theirs from that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from inspect import Parameter, signature
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

F = TypeVar("F", bound=Callable[..., Any])


class About(NamedTuple):
    """As in `top: Annotated[int, About("Rows to show.", "N", least=0)] = 25`."""

    help: str = ""  # a parameter with none is left off the command line
    metavar: str | None = None
    least: int | None = None
    most: int | None = None
    choices: Sequence[str] = ()


def described(function: Callable[..., Any]) -> Iterator[tuple[Parameter, About]]:
    """Each parameter that has a description, with its plain type as its annotation."""
    for parameter in signature(function).parameters.values():
        if get_origin(parameter.annotation) is Annotated:
            kind, about = get_args(parameter.annotation)
            yield parameter.replace(annotation=kind), about


def taking(parameters: Iterable[Parameter]) -> Callable[[F], F]:
    """Show Typer, FastAPI or spaCy these parameters in place of a function's `**keywords`. Its own ones prevail."""

    def spell_out(function: F) -> F:
        own = {name: one for name, one in signature(function).parameters.items() if one.kind != one.VAR_KEYWORD}
        added = [one.replace(kind=one.KEYWORD_ONLY) for one in parameters if one.name not in own]
        vars(function)["__signature__"] = signature(function).replace(parameters=[*own.values(), *added])
        return function

    return spell_out
