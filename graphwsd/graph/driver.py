"""Reaching Neo4j: its address, its driver, and its errors in words that say what to do."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from graphwsd.errors import DatabaseError, GraphwsdError, InputError

if TYPE_CHECKING:
    import neo4j

_DISK_FULL = "No space left|not enough space|disk quota exceeded"
_OUT_OF_MEMORY = "OutOfMemory|MemoryLimit"

# The driver logs each failure that it then raises, and Python prints a log record that nobody handles.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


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


def connect(address: Address) -> "neo4j.Driver":
    import neo4j

    try:
        _ = urlsplit(address.uri).port  # the driver would find a bad one only on connecting, and quote it
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password) if address.password else None,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            liveness_check_timeout=30,  # a connection that was idle for longer is tried before it is used
            # A private server that died does not come back by itself, so retries only wait out deadlocks.
            max_transaction_retry_time=2 if address.private else 30,
        )
    except (neo4j.exceptions.ConfigurationError, ValueError):
        raise InputError(  # without the address or the cause: either may hold a password
            "NEO4J_URI is not a Neo4j address. Write it as neo4j://HOST:7687 (or neo4j+s, bolt), "
            "with the login in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from None


@contextmanager
def translated_errors() -> Iterator[None]:
    """Raise the driver's errors as graphwsd's."""
    from neo4j.exceptions import DriverError, Neo4jError

    try:
        yield
    except Neo4jError as error:
        raise _refusal(error.code or "", _discreet(error.message or str(error))) from error
    except DriverError as error:
        cause = _discreet(str(error)).partition("\n")[0].rstrip(":.")
        remedy = _either(
            "Run the command again: that restarts it. `graphwsd db info` shows where its logs are.",
            "Check NEO4J_URI and that the server is running, or unset it to use a private server.",
        )
        raise DatabaseError(f"Neo4j stopped or cannot be reached: {cause}.\n{remedy}") from error


def cause_and_remedy(error: "neo4j.exceptions.Neo4jError") -> str:
    """Why Neo4j refused part of a change, in its own words, and what to do about it."""
    code, message = error.code or "", _discreet(error.message or str(error))
    first = message.partition("\n")[0].rstrip(". ")
    cause = first if len(first) <= 500 else f"{first[:300]} ... {first[-200:]}"  # it may quote a whole sentence
    if "still has relationships" in message:
        return "it would orphan a relationship of yours. Remove that first."
    if re.search(_DISK_FULL, message, re.IGNORECASE):
        return f"its disk is full. Free some space, {_restart()}."
    if re.search(_OUT_OF_MEMORY, code):
        return f"it ran out of memory. Raise {_heap_setting()}."
    if "Constraint" in code or "too large to index" in message:
        return f"{cause}.\nChange the input, or drop the constraint or index with `graphwsd cypher --write`."
    return f"{cause} ({code}).\nMend that, {_restart() if 'ClientError' not in code else 'and run the command again'}."


def _refusal(code: str, message: str) -> GraphwsdError:
    cause = message.partition("\n")[0].rstrip(".")
    if re.search("Unauthorized|AuthenticationRateLimit|CredentialsExpired", code):
        remedy = _either("Run `graphwsd db stop`, then the command again.", "Check NEO4J_USERNAME and NEO4J_PASSWORD.")
        return DatabaseError(f"Neo4j refused the login: {cause}.\n{remedy}")
    if "TimedOut" in code:
        return DatabaseError("The query ran out of time and was undone. Narrow it, or allow a longer timeout.")
    if re.search(_DISK_FULL, message, re.IGNORECASE):
        return DatabaseError(f"Neo4j's disk is full. Free some space, {_restart()}.")
    if re.search(_OUT_OF_MEMORY, code):
        return DatabaseError(f"Neo4j ran out of memory. Narrow the query, or raise {_heap_setting()}.")
    if "DatabaseNotFound" in code:
        return DatabaseError(f"{cause}. Set NEO4J_DATABASE to a database that the server has.")
    if "AccessMode" in code:
        return InputError("The query writes, but was run read-only. Pass --write to allow that.")
    if re.search(r"ClientError\.(Statement|Procedure|Schema)", code):
        brief = re.sub(r"(expected (?:.+?, ){5}).+? (\(line \d)", r"\1... \2", message, count=1)
        return InputError(f"Neo4j refused the query: {brief}")
    if "Forbidden" in code:
        return DatabaseError(f"Neo4j refused access: {cause}.\nLog in as a user who has that right.")
    return DatabaseError(f"Neo4j failed: {cause} ({code}).\nCheck its free disk space, {_restart()}.")


def _heap_setting() -> str:
    return _either("GRAPHWSD_HEAP (as in 4g) after `graphwsd db stop`", "the server's heap")


def _restart() -> str:
    return _either("run `graphwsd db stop`, and run the command again", "and run the command again")


def _either(private: str, own: str) -> str:
    return own if os.environ.get("NEO4J_URI") else private


def _discreet(message: str) -> str:
    password = os.environ.get("NEO4J_PASSWORD")
    return re.sub(rf"(?<!\w){re.escape(password)}(?!\w)", "***", message) if password else message
