"""Changes of any size that happen whole or not at all.

A change is staged as batches under a new generation, which no reader looks at. One small transaction then
makes that generation the graph's. Each batch is applied and deleted in one transaction, so whoever finds
the graph in mid-change, after a crash or not, can carry on with it, and no batch runs twice.
"""

import hashlib
import secrets
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import orjson
from neo4j import ManagedTransaction, Session

from graphwsd.database.queries import query
from graphwsd.errors import DatabaseError
from graphwsd.progress import bar

BATCH = 4000


class Change:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._generation = secrets.token_hex(8)
        self._steps = 0
        self.content = hashlib.sha256()  # of all that `write` was given

    def run(self, name: str, /, **parameters: Any) -> None:
        """Stage one statement. If it returns `more` as true, it will be run until it doesn't."""
        self._stage(name, orjson.dumps(parameters))

    def write(self, name: str, rows: Iterable[Any], size: int = BATCH, /, **parameters: Any) -> None:
        """Stage a statement that unwinds `$rows`, in batches."""
        for payload in _payloads(rows, size, parameters):
            self.content.update(payload)
            self._stage(name, payload)

    def upkeep(self, name: str, rows: Iterable[Any], /, **parameters: Any) -> None:
        """The same, for rows that depend on what the graph held before, and so are no part of `content`."""
        for payload in _payloads(rows, BATCH, parameters):
            self._stage(name, payload)

    def _stage(self, name: str, payload: bytes) -> None:
        query(name)  # a statement that is missing must fail now, not once the change is final
        step = {"generation": self._generation, "step": self._steps, "name": name}
        execute(self._session, "journal/stage", **step, parameters=zlib.compress(payload, 1))
        self._steps += 1

    def commit(self) -> None:
        if not execute(self._session, "journal/commit", generation=self._generation, steps=self._steps):
            raise DatabaseError("The write lock was lost, so nothing was changed. Run the command again.")


def _payloads(rows: Iterable[Any], size: int, parameters: dict[str, Any]) -> Iterator[bytes]:
    rows = iter(rows)
    while batch := list(islice(rows, size)):
        yield orjson.dumps(parameters | {"rows": batch}, tuple)


def execute(session: Session, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
    return session.execute_write(lambda tx: tx.run(query(name), parameters).data())


def finish(session: Session) -> None:
    """Apply what is left of the committed change, taking turns with anyone else who does."""
    with bar("writing the graph", "batches") as progress:
        while (place := session.execute_write(_apply_next)) is not None:
            progress.total = place[1]
            progress.update(place[0] - progress.n)


def _apply_next(tx: ManagedTransaction) -> tuple[int, int] | None:
    step = tx.run(query("journal/next")).single()
    if step is None:
        return None
    result = tx.run(query(step["name"]), orjson.loads(zlib.decompress(step["parameters"]))).data()
    if not (result and result[0].get("more")):
        tx.run(query("journal/done")).consume()
    return step["step"] + 1, step["steps"]


def sweep(session: Session) -> None:
    """Drop batches that were staged but never committed. Only the holder of the write lock may."""
    while execute(session, "journal/sweep")[0]["more"]:
        pass
