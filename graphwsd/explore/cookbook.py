"""The ready questions in cypher/cookbook/, and the parameters that a statement's comments give defaults for."""

import json
import re
from collections.abc import Iterable
from typing import Any

from graphwsd.errors import InputError
from graphwsd.graph.queries import names_in, query

_DEFAULT = re.compile(r"^// :param (\w+) => (.+?)\s*$", re.MULTILINE)


def cookbook() -> list[dict[str, Any]]:
    """Each question with its name and its default parameters."""
    return [
        {"name": path.partition("/")[2], "question": text.partition("\n")[0][3:], "parameters": defaults_of(text)}
        for path in names_in("cookbook")
        for text in [query(path)]
    ]


def statement_of(given: str) -> str:
    """A statement as it is, or the cookbook's of that name. No statement is a single word."""
    if re.fullmatch(r"\S+\.(cypher|cql)", given):
        raise InputError(f"{given} is a file's name, and no statement. Pass it as --file.")
    if not re.fullmatch(r"[\w-]+", given):
        return given
    if (path := f"cookbook/{given.replace('-', '_')}") not in names_in("cookbook"):
        raise InputError(f"The cookbook has no {given!r}. `graphwsd cypher --list` shows what it has.")
    return query(path)


def defaults_of(statement: str) -> dict[str, Any]:
    """From comments such as `// :param word => "bank"`, which without the slashes are Neo4j Browser's commands."""
    return {name: value_of(written) for name, written in _DEFAULT.findall(statement)}


def check_parameters(statement: str, names: Iterable[str]) -> None:
    """A misspelt name would leave its default in force."""
    for name in names:
        if not re.search(rf"\$`?{re.escape(name)}(?!\w)", statement):
            takes = f" It takes: {', '.join(defaults)}." if (defaults := defaults_of(statement)) else ""
            raise InputError(f"The query has no parameter {name!r}.{takes}")


def value_of(written: str) -> Any:
    """JSON, or else text."""
    try:
        return json.loads(written, parse_constant=str)
    except (ValueError, RecursionError):
        return written
