"""A parameter is declared once, with a description. The command line and the web API take theirs from that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from inspect import Parameter, signature
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

from graphwsd.errors import InputError
from graphwsd.files import is_text

F = TypeVar("F", bound=Callable[..., Any])


class About(NamedTuple):
    """As in `top: Annotated[int, About("Rows to show.", "N", least=0)] = 25`."""

    help: str = ""  # a parameter with none is left off the command line
    metavar: str | None = None
    least: int | None = None
    most: int | None = None
    choices: Sequence[str] = ()

    def __repr__(self) -> str:
        return repr(self.help)  # as `help()` shows it in a signature


@cache
def described(function: Callable[..., Any]) -> list[tuple[Parameter, About]]:
    """Each parameter that has a description, with its plain type as its annotation."""
    own = (one for one in signature(function).parameters.values() if get_origin(one.annotation) is Annotated)
    return [(one.replace(annotation=kind), about) for one in own for kind, about in [get_args(one.annotation)]]


def check(function: Callable[..., Any], given: Mapping[str, Any]) -> None:
    """Refuse arguments that do not fit their descriptions."""
    for parameter, about in described(function):
        name, kind = parameter.name, parameter.annotation
        if (value := given.get(name, parameter.default)) is parameter.default:
            continue
        if about.choices and value not in about.choices:
            raise InputError(f"There is no {name} {value!r}. Choose one of {', '.join(about.choices)}.")
        if kind in (str, str | None) and not is_text(value):
            raise InputError(f"{name} is {value!r}. Give one string of valid Unicode.")
        least, most = about.least, about.most
        if least is not None and not (isinstance(value, int | kind) and least <= value <= (most or 2**62)):
            wanted = f"a number from {least} to {most}" if most else f"a whole number, {least} or more"
            raise InputError(f"{name} is {value!r}. Give {wanted}.")


def taking(parameters: Iterable[Parameter]) -> Callable[[F], F]:
    """Show Typer, FastAPI or spaCy these parameters in place of a function's `**keywords`. Its own ones prevail."""

    def spell_out(function: F) -> F:
        own = {name: one for name, one in signature(function).parameters.items() if one.kind != one.VAR_KEYWORD}
        added = [one.replace(kind=one.KEYWORD_ONLY) for one in parameters if one.name not in own]
        vars(function)["__signature__"] = signature(function).replace(parameters=[*own.values(), *added])
        return function

    return spell_out
