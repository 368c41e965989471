"""What a query may do without --write: read the graph, and nothing else.

A READ transaction stops writes, but LOAD CSV and many procedures count as reads. The plan shows most of
them, though not functions, nor the operators of a subquery inside an expression. So the text is read too.
"""

import re
from collections.abc import Iterator
from typing import Any

from graphwsd.errors import InputError

HARMLESS = re.compile(
    r"""db\.(labels|relationshipTypes|propertyKeys|info|ping)
      | db\.schema\.(visualization|nodeTypeProperties|relTypeProperties)
      | db\.index\.(fulltext|vector)\.query(Nodes|Relationships)
      | (date|time|datetime|localtime|localdatetime)\.(realtime|statement|transaction|truncate)
      | datetime\.fromEpoch(Millis)? | duration\.(between|inDays|inMonths|inSeconds)
      | point\.(distance|withinBBox) | vector\.similarity\.(cosine|euclidean)
      | coll\.(distinct|flatten|indexOf|insert|max|min|remove|sort) | string\.(indexOf|join|regexReplace)
      | uuid\.(least|most)SignificantBits""",
    re.IGNORECASE | re.VERBOSE,
)
ADMINISTRATION = {"AdministrationCommand", "ShowSettings", "ShowTransactions", "TerminateTransactions"}
QUOTED = re.compile(r"""//[^\r\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|(?:`[^`]*`)+""", re.DOTALL)
# Cypher 25's s"...{expression}...". Only a plain expression shows where the string ends, without a parser.
INTERPOLATED = re.compile(r"(?<![A-Za-z_])[sS]")
PLACEHOLDER = re.compile(r"""\\.|\{([^{}'"`/\\]*)\}|(\{)|.""", re.DOTALL)
NAME = r"[\w$\x00-\x08\x0e-\x1b\x7f-\U0010ffff]++"
CALLED = re.compile(rf"(?<![\w.:])call ({NAME}) ?\(|({NAME}(?:\.{NAME})++) ?\(|{NAME}", re.IGNORECASE)


def code_of(query: str) -> str:
    """The query, at its own length, with comments and strings blanked and names unquoted.

    The expressions in an interpolated string stay. A brace stands as \\ where they cannot be told from its text.
    """

    def expression(found: re.Match[str]) -> str:
        return "\\" if found[2] else " " * len(found[0]) if found[1] is None else f"[{found[1]}]"

    def blank(found: re.Match[str]) -> str:
        text = found[0]
        if text[0] == "`":
            return " " + re.sub(r"[^\w.]", "_", text[1:-1]) + " "
        if text[0] != "/" and found.start() and INTERPOLATED.match(query, found.start() - 1):
            return "'" + PLACEHOLDER.sub(expression, text[1:-1]) + " "
        return ("" if text[0] == "/" else "'").ljust(len(text))

    return re.sub(r"[\s\u180e]", " ", QUOTED.sub(blank, query))


def steps(plan: dict[str, Any], depth: int = 0) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """Each operator of a plan, with its depth and arguments."""
    yield depth, plan["operatorType"].partition("@")[0], plan.get("args", {})
    for child in plan.get("children", ()):
        yield from steps(child, depth + 1)


def check_text(query: str) -> None:
    if re.search(r"\\u+[0-9a-f]{4}", query, re.IGNORECASE):  # Neo4j expands these first, even into quotes
        raise InputError(r"The query has a \u escape. Type the character itself, or pass it as a parameter.")
    code = re.sub(r" ?\. ?", ".", " ".join(code_of(query).split()))
    if "\\" in code:
        raise _refusal("has a stray backslash, or quotes, braces or slashes within the {...} of an interpolated string")
    if re.search(r"load csv\b", code, re.IGNORECASE):
        raise _refusal("uses LOAD CSV, which opens files and URLs")
    for bare, dotted in CALLED.findall(code):
        if bare or dotted:
            _check_call(bare or dotted)


def check_plan(query_type: str | None, plan: dict[str, Any] | None) -> None:
    for _, operator, arguments in steps(plan) if plan else ():
        if operator in ADMINISTRATION:
            raise _refusal("administers the server")
        if operator.startswith("LoadCSV"):
            raise _refusal("uses LOAD CSV, which opens files and URLs")
        if operator.startswith("ProcedureCall"):
            _check_call(arguments.get("Details", "a procedure").partition("(")[0])
    if query_type != "r" or not plan:
        raise _refusal("changes the database")


def _check_call(name: str) -> None:
    if not HARMLESS.fullmatch(name):
        raise _refusal(f"calls {name}, which is not known to be harmless")


def _refusal(reason: str) -> InputError:
    return InputError(f"The query {reason}, so it was not run. Pass --write to allow it.")
