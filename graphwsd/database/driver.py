"""The Neo4j driver, and its errors in words that say what to do."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from graphwsd.database.address import Address
from graphwsd.errors import DatabaseError, GraphwsdError, InputError

if TYPE_CHECKING:
    import neo4j

# The driver logs each failure that it then raises, and Python prints a log record that nobody handles.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def connect(address: Address) -> "neo4j.Driver":
    import neo4j

    try:
        _ = urlsplit(address.uri).port  # the driver would find a bad one only on connecting, and quote it
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password) if address.password else None,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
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


def _refusal(code: str, message: str) -> GraphwsdError:
    cause = message.partition("\n")[0].rstrip(".")
    if re.search("Unauthorized|AuthenticationRateLimit|CredentialsExpired", code):
        remedy = _either("Run `graphwsd db stop`, then the command again.", "Check NEO4J_USERNAME and NEO4J_PASSWORD.")
        return DatabaseError(f"Neo4j refused the login: {cause}.\n{remedy}")
    if "TimedOut" in code:
        return DatabaseError("The query ran out of time and was undone. Narrow it, or allow a longer timeout.")
    if re.search("No space left|not enough space|quota exceeded", message, re.IGNORECASE):
        return DatabaseError(f"Neo4j's disk is full. Free some space, {_restart()}.")
    if re.search("OutOfMemory|MemoryLimit", code):
        setting = _either("GRAPHWSD_HEAP (as in 4g) after `graphwsd db stop`", "the server's heap")
        return DatabaseError(f"Neo4j ran out of memory. Narrow the query, or raise {setting}.")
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


def _restart() -> str:
    return _either("run `graphwsd db stop`, and run the command again", "and run the command again")


def _either(private: str, own: str) -> str:
    return own if os.environ.get("NEO4J_URI") else private


def _discreet(message: str) -> str:
    password = os.environ.get("NEO4J_PASSWORD")
    return re.sub(rf"(?<!\w){re.escape(password)}(?!\w)", "***", message) if password else message
