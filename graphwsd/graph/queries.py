"""The named statements in cypher/."""

from functools import cache
from importlib.resources import files


@cache
def query(name: str) -> str:
    """The statement of a name such as "density/coverage"."""
    return (files("graphwsd.cypher") / f"{name}.cypher").read_text("utf-8")


def names_in(folder: str) -> list[str]:
    found = (file.name for file in (files("graphwsd.cypher") / folder).iterdir())
    return sorted(f"{folder}/{name.removesuffix('.cypher')}" for name in found if name.endswith(".cypher"))
