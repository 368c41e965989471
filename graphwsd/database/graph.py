"""The graph: reads that never see half a change, and one writer at a time."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from neo4j import READ_ACCESS, WRITE_ACCESS, Session

from graphwsd.database import journal
from graphwsd.database.connection import Address, address, connect, translated_errors
from graphwsd.database.queries import names_in, query
from graphwsd.errors import DatabaseError, GraphwsdError, SetupError
from graphwsd.progress import log

SCHEMA = 1
LABELS = ["Document", "Lemma", "Seed", "Sense", "Sentence", "Slot", "Source", "Staged", "Synset", "Trained"]

T = TypeVar("T")


class Graph:
    """Threads may share one."""

    def __init__(self, at: Address | None = None) -> None:
        self.address = at or address()
        self._driver = connect(self.address)
        self._bookmarks = self._driver.execute_query_bookmark_manager
        self._local = threading.local()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, write: bool = False) -> Iterator[Session]:
        mode = WRITE_ACCESS if write else READ_ACCESS
        with (
            translated_errors(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=mode,
                bookmark_manager=self._bookmarks,
                fetch_size=20_000,
            ) as session,
        ):
            yield session

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Any]:
        """A statement's records as they arrive. Call it under `writing` or `consistently`."""
        with self.session() as session:
            yield from session.run(query(name), parameters)

    def read(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self.consistently(lambda: [dict(record.items()) for record in self.stream(name, **parameters)])

    def consistently(self, reads: Callable[[], T]) -> T:
        """What `reads` returns from one revision of the graph. It runs again if a change overtook it."""
        if getattr(self._local, "steady", False):
            return reads()
        while True:
            revision = self.revision()
            try:
                with self._steady():
                    result = reads()
            except GraphwsdError:
                if self.revision() == revision:
                    raise
            else:
                if self.revision() == revision:
                    return result

    @contextmanager
    def _steady(self) -> Iterator[None]:
        self._local.steady = True
        try:
            yield
        finally:
            self._local.steady = False

    def _state(self) -> Any:
        state = next(iter(list(self.stream("journal/state"))), None)
        if state is not None and state["schema"] != SCHEMA:
            raise DatabaseError(
                f"The graph has format {state['schema']}, and this graphwsd reads format {SCHEMA}.\n"
                "Upgrade graphwsd, or set GRAPHWSD_HOME or NEO4J_URI to another graph."
            )
        return state

    def is_initialised(self) -> bool:
        state = self._state()
        return state is not None and state["revision"] is not None

    def revision(self) -> int:
        """The number of the last change, once all of it is applied."""
        while (state := self._state()) and state["changing"]:
            with self.session(write=True) as session:
                journal.finish(session)
        if state is None or state["revision"] is None:
            raise SetupError("This database holds no graphwsd graph. Run `graphwsd setup` to make one.")
        return state["revision"]

    def initialise(self) -> None:
        """Create the schema, unless another project uses its labels."""
        if self.is_initialised():
            return
        used = [record["label"] for record in self.stream("journal/labels_in_use", labels=LABELS)]
        if used and self._state() is None:
            raise DatabaseError(
                f"The database already has {', '.join(used)} nodes that graphwsd did not write.\n"
                "Set NEO4J_DATABASE to another database, or unset NEO4J_URI to use a private server."
            )
        with self.session(write=True) as session:
            for name in [*names_in("schema"), "journal/await_indexes", "journal/initialise"]:
                journal.execute(session, name, schema=SCHEMA)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock. It is an open transaction, so the server frees it if this process dies."""
        if getattr(self._local, "steady", False):
            yield
            return
        self.revision()
        notice = threading.Timer(2, log.warning, ["Waiting for another command that is writing to the graph."])
        notice.daemon = True
        with self.session(write=True) as holder, holder.begin_transaction(timeout=0) as lock:
            notice.start()
            lock.run(query("journal/lock")).consume()
            notice.cancel()
            with self.session(write=True) as session:
                journal.finish(session)
                journal.sweep(session)
            with self._steady():
                yield
            lock.rollback()

    @contextmanager
    def change(self) -> Iterator[journal.Change]:
        """Everything staged in the block happens if the block succeeds, and nothing if it doesn't."""
        with self.writing(), self.session(write=True) as session:
            change = journal.Change(session)
            try:
                yield change
            except GraphwsdError:
                journal.sweep(session)
                raise
            change.commit()
            journal.finish(session)


def check_restored(at: Address) -> None:
    """Refuse a restored database that this release cannot read."""
    with Graph(at) as graph:
        if not graph.is_initialised():
            raise DatabaseError("The dump holds no graphwsd graph. Give a file made by `graphwsd db dump`.")
        graph.revision()
