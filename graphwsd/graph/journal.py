"""Changes of any size that happen whole or not at all.

A change is staged as batches under a new generation, which no reader looks at. One small transaction then
makes that generation the graph's. Each batch is applied, and moved to an undo log, in one transaction. So whoever
finds the graph in mid-change, after a crash or not, can carry on with it, and no batch runs twice. If Neo4j
refuses a batch, the undo log is run backwards in the same way.

A batch is of one of two kinds:
- A write, such as text/write_fills. The statement beside it, text/write_fills.undo, takes it back. That gets the
  same parameters, and as `$returned` the list of property maps that the write returned, if any.
- A removal. Its statement, in remove/, only finds things. `removal.py` copies and deletes them.
"""

import hashlib
import secrets
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import orjson
from neo4j import ManagedTransaction, Session
from neo4j.exceptions import DriverError, Neo4jError

from graphwsd.errors import DatabaseError
from graphwsd.graph import removal
from graphwsd.graph.driver import cause_and_remedy
from graphwsd.graph.queries import query
from graphwsd.graph.removal import packed, unpacked
from graphwsd.progress import bar

BATCH = 4000  # rows
BATCH_BYTES = 4_000_000  # of JSON. A single row may pass it
REMOVE, UNDO = "remove/", ".undo"


class Change:
    def __init__(self, session: Session, follows: str | None) -> None:
        """`follows` is the generation of the last change, which this one was planned on."""
        self._session, self._follows = session, follows
        self.generation = secrets.token_hex(8)
        self._steps = 0
        self.content = hashlib.sha256()  # of all the rows that `write` was given

    def run(self, name: str, /, **parameters: Any) -> None:
        """Stage one statement."""
        for needed in [name] if name.startswith(REMOVE) else [name, name + UNDO]:
            query(needed)  # a statement that is missing must fail now, and not halfway
        step = {"generation": self.generation, "step": self._steps, "name": name}
        execute(self._session, "journal/stage", **step, parameters=zlib.compress(orjson.dumps(parameters), 1))
        self._steps += 1

    def write(self, name: str, rows: Iterable[Any], size: int = BATCH, /, **parameters: Any) -> None:
        """Stage a statement that unwinds `$rows`, in batches."""
        for batch in _batches(rows, size):
            self.content.update(batch)
            self.run(name, **parameters, rows=orjson.Fragment(batch))

    def upkeep(self, name: str, rows: Iterable[Any], size: int = BATCH, /, **parameters: Any) -> None:
        """The same, for rows that depend on what the graph held before, and so are no part of `content`."""
        for batch in _batches(rows, size):
            self.run(name, **parameters, rows=orjson.Fragment(batch))

    def commit(self) -> None:
        begun = {"generation": self.generation, "steps": self._steps, "follows": self._follows}
        if not execute(self._session, "journal/commit", **begun):
            raise DatabaseError("The write lock was lost, so nothing was changed. Run the command again.")


def _batches(rows: Iterable[Any], size: int) -> Iterator[bytes]:
    """JSON lists, bounded in rows and in bytes."""
    batch: list[bytes] = []
    held = 0
    for row in rows:
        spelled = orjson.dumps(row, tuple)
        if batch and (len(batch) == size or held + len(spelled) > BATCH_BYTES):
            yield b"[%b]" % b",".join(batch)
            batch, held = [], 0
        batch.append(spelled)
        held += len(spelled)
    if batch:
        yield b"[%b]" % b",".join(batch)


def execute(session: Session, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
    return session.execute_write(lambda tx: tx.run(query(name), parameters).data())


def decoded(payload: bytes) -> Any:
    return orjson.loads(zlib.decompress(payload))


def finish(session: Session) -> None:
    """Apply what is left of the change under way, or undo it. Anyone else who does so takes turns with us."""
    _apply_all(session)
    try:
        with bar("undoing", "batches") as progress:
            while session.execute_write(_undo_last):
                progress.update()
    except Neo4jError as error:
        raise DatabaseError(
            f"Neo4j refused a change, and now refuses to undo it: {cause_and_remedy(error)}\n"
            "The next command tries again. Meanwhile `graphwsd cypher --write` works."
        ) from error


def resume(session: Session) -> None:
    """Finish a change that another command began. Only the holder of the resume lock may.

    A batch that kills the server is never refused. So it gets one more try, and the change is then given up.
    """
    for state in execute(session, "journal/resume"):
        if state.pop("again"):
            why = "it stopped twice at one batch. Neo4j may lack the memory for it."
            execute(session, "journal/refuse", **state, refusal=why)
    finish(session)


def _apply_all(session: Session) -> None:
    place: dict[str, Any] = {}  # of the batch being applied

    def apply_next(tx: ManagedTransaction) -> int:
        place.clear()
        if (batch := tx.run(query("journal/next")).single()) is None:
            return 0
        place.update(generation=batch["generation"], step=batch["step"])
        if batch["name"] is None:
            raise ValueError("one of its batches was deleted from the graph")
        _apply(tx, batch["name"], decoded(batch["parameters"]))
        return batch["steps"]

    try:
        with bar("writing the graph", "batches") as progress:
            while steps := session.execute_write(apply_next):
                progress.total = steps
                progress.update(place["step"] + 1 - progress.n)
    except DriverError:
        raise  # the server is gone, and the next command will carry on
    except Exception as error:
        if not place:
            raise
        why = cause_and_remedy(error) if isinstance(error, Neo4jError) else f"{error}."
        try:
            execute(session, "journal/refuse", **place, refusal=why)
        except (DriverError, Neo4jError):
            raise error from None  # as on a full disk, it is not this batch that Neo4j refuses but every write
        _tidy(session, "journal/discard", generation=place["generation"])  # to make room for what the undo restores


def _apply(tx: ManagedTransaction, name: str, parameters: dict[str, Any]) -> None:
    if name.startswith(REMOVE):
        copy, more = removal.remove_some(tx, name, parameters, BATCH_BYTES)
        tx.run(query("journal/removed"), copy=copy and zlib.compress(copy, 1), more=more).consume()
    else:
        returned = [packed(one) for row in tx.run(query(name), parameters) for one in row[0]]
        tx.run(query("journal/done"), returned=zlib.compress(orjson.dumps(returned), 1)).consume()


def _undo_last(tx: ManagedTransaction) -> bool:
    if (entry := tx.run(query("journal/next_undo")).single()) is None:
        return False
    if entry["name"].startswith(REMOVE):
        removal.restore(tx, decoded(entry["parameters"]))
    else:
        returned = list(map(unpacked, decoded(entry["returned"])))
        tx.run(query(entry["name"] + UNDO), decoded(entry["parameters"]), returned=returned).consume()
    return True


def forget(session: Session, generation: str) -> None:
    """Drop the undo log of a change that has ended."""
    _tidy(session, "journal/discard", generation=f"{generation} undo")


def sweep(session: Session) -> None:
    """Drop the batches that any change left behind. Only the holder of the write lock may."""
    _tidy(session, "journal/sweep")


def _tidy(session: Session, name: str, /, **parameters: Any) -> None:
    """Batches that stay do no harm, and the next writer tries again."""
    with suppress(DriverError, Neo4jError):
        while execute(session, name, **parameters)[0]["more"]:
            pass
