"""Which Neo4j to use, and how to reach it."""

import os

from graphwsd.database.address import Address
from graphwsd.database.driver import connect, translated_errors
from graphwsd.database.server import Server

__all__ = ["Address", "address", "connect", "own_address", "translated_errors"]


def address() -> Address:
    """The user's own server if NEO4J_URI names one, else the private server, started if need be."""
    return own_address() or Server().start()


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
