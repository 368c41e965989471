"""`graphwsd cypher`."""

from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from graphwsd.cli import options as shared
from graphwsd.cli.explore import open_explorer
from graphwsd.explore.cookbook import check_parameters, cookbook, defaults_of, statement_of, value_of
from graphwsd.files import read_chunks
from graphwsd.formats.reports import print_rows
from graphwsd.formats.terminal import printable


def cypher(
    query: Annotated[str | None, Argument(help="A Cypher statement, or a name from --list.")] = None,
    file: Annotated[
        str | None, Option("--file", "-f", metavar="FILE", help="Read the statement from here, or - for input.")
    ] = None,
    param: Annotated[
        list[str] | None,
        Option("--param", "-p", metavar="NAME=VALUE", help="Set $NAME to JSON, or else to text. Repeatable."),
    ] = None,
    list_names: Annotated[bool, Option("--list", help="Show the cookbook's questions.")] = False,
    show: Annotated[bool, Option("--show", help="Print the statement, and don't run it.")] = False,
    write: Annotated[bool, Option("--write", help="Allow changes. `train` does not take them up.")] = False,
    timeout: Annotated[float, Option(min=0, metavar="SECONDS", help="Give up after this long. 0: never.")] = 60,
    format: shared.ReportFormat = "table",
) -> None:
    """Run a query on the graph, read-only unless --write is given."""
    if (query is not None) + (file is not None) + list_names != 1:
        raise BadParameter("Give one of a statement, a cookbook name, --file and --list.")
    if list_names:
        print_rows(cookbook(), format, ["name", "parameters", "question"])
        return
    statement = statement_of(query or "") if file is None else "".join(read_chunks(file))
    if show:
        print(*map(printable, statement.splitlines()), sep="\n")
        return
    parameters = dict(_parameter(given, defaults_of(statement)) for given in param or ())
    check_parameters(statement, parameters)
    with open_explorer() as explorer:
        rows = explorer.cypher(statement, parameters, write=write, timeout=timeout)
    print_rows(rows, format, rows.columns)


def _parameter(given: str, defaults: dict[str, Any]) -> tuple[str, Any]:

    name, equals, written = given.partition("=")
    if not (name and equals):
        raise BadParameter(f"{given!r} is not NAME=VALUE.", param_hint="--param")
    value = value_of(written)
    return name, written if isinstance(defaults.get(name), str) and not isinstance(value, str) else value
