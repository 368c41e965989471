"""Where a Neo4j database is, and how to log in."""

import os
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None  # None: the user's home database
    private: bool


def own_address() -> Address | None:
    if not os.environ.get("NEO4J_URI"):
        return None
    return Address(
        uri=os.environ["NEO4J_URI"],
        username=os.environ.get("NEO4J_USERNAME") or "neo4j",
        password=os.environ.get("NEO4J_PASSWORD", ""),
        database=os.environ.get("NEO4J_DATABASE") or None,
        private=False,
    )
