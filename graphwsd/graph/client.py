"""The graph: reads that never see half a change, and one writer at a time."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TypeVar

from neo4j import READ_ACCESS, WRITE_ACCESS, Session
from neo4j.exceptions import DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from graphwsd.errors import DatabaseError, GraphwsdError, SetupError
from graphwsd.graph import journal
from graphwsd.graph.driver import Address, cause_and_remedy, connect, own_address, translated_errors
from graphwsd.graph.queries import names_in, query
from graphwsd.graph.server.server import Server
from graphwsd.progress import log

SCHEMA = 2
OLDEST_SERVER = (5, 26)
LABELS = ["Document", "Lemma", "Seed", "Sense", "Sentence", "Slot", "Source", "Staged", "Synset", "Trained"]

T = TypeVar("T")


class Refused(DatabaseError):
    """Neo4j refused a change, and the graph is as it was."""

    def __init__(self, why: str) -> None:
        super().__init__(f"Neo4j refused the change, so nothing was changed: {why}")
        self.cause = why.partition("\n")[0]


class Graph(AbstractContextManager["Graph"]):
    """Threads may share one."""

    def __init__(self, at: Address | None = None) -> None:
        self.address = at or address()
        self._driver = connect(self.address)
        self._bookmarks = self._driver.execute_query_bookmark_manager
        self._local = threading.local()

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, write: bool = False, fetch_size: int = 20_000) -> Iterator[Session]:
        mode = WRITE_ACCESS if write else READ_ACCESS
        with (
            translated_errors(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=mode,
                bookmark_manager=self._bookmarks,
                fetch_size=fetch_size,
            ) as session,
        ):
            yield session

    def _journal_session(self) -> AbstractContextManager[Session]:
        return self.session(write=True, fetch_size=100)  # a removal stops reading once it has its fill of bytes

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Any]:
        """A statement's records as they arrive. Call it under `writing` or `consistently`."""
        with self.session() as session:
            yield from session.run(query(name), parameters)

    def read(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self.consistently(lambda: [dict(record.items()) for record in self.stream(name, **parameters)])

    def consistently(self, reads: Callable[[], T]) -> T:
        """What `reads` returns from one state of the graph. It runs again if a change overtook it."""
        if getattr(self._local, "steady", False):
            return reads()
        while True:
            before = self._settled()
            try:
                with self._steady():
                    result = _retried(reads)
            except GraphwsdError:
                if self._settled() == before:
                    raise
            else:
                if self._settled() == before:
                    return result

    @contextmanager
    def _steady(self) -> Iterator[None]:
        self._local.steady = True
        try:
            yield
        finally:
            self._local.steady = False

    def _state(self) -> Any:
        def read() -> Any:
            with self.session() as session:
                result = session.run(query("journal/state"))
                found = result.single()
                _check_server(result.consume().server.agent)
                return found

        state = _retried(read)
        if state is not None and state["schema"] not in range(1, SCHEMA + 1):
            raise DatabaseError(
                f"The graph has format {state['schema']}, and this graphwsd reads up to format {SCHEMA}.\n"
                "Upgrade graphwsd, or set GRAPHWSD_HOME or NEO4J_URI to another graph."
            )
        return state

    def _opened_state(self) -> Any:
        if (state := self._state()) is None or state["revision"] is None:
            raise SetupError("This database holds no graphwsd graph. Run `graphwsd setup` to make one.")
        return state

    def is_initialised(self) -> bool:
        state = self._state()
        return state is not None and state["revision"] is not None

    def revision(self) -> int:
        """The number of the last change that took effect."""
        return self._settled()["revision"]

    def _settled(self) -> Any:
        """The graph's state, once it has this release's format and no change is under way."""
        while _is_old(state := self._opened_state()) or state["changing"]:
            if _is_old(state):
                with self.writing():  # which migrates
                    continue
            self._resume()
        return state

    def _resume(self) -> None:
        with self._locked("resume"), self._journal_session() as session:
            if not (before := self._state())["changing"]:
                return
            journal.resume(session)
            journal.forget(session, before["generation"])
            if (after := self._state())["generation"] == before["generation"] and after["refusal"]:
                log.warning("An earlier command's change was undone, since Neo4j refused it: %s", after["refusal"])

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
        self.create_schema()

    def create_schema(self) -> None:
        """Whatever of it is missing."""
        with self.session(write=True) as session:
            for name in names_in("schema"):
                journal.execute(session, name, schema=SCHEMA)
            with suppress(Neo4jError):  # an index of the user's may have failed, and ours only add speed
                journal.execute(session, "journal/await_indexes")
            journal.execute(session, "journal/initialise")

    @contextmanager
    def _locked(self, part: str) -> Iterator[None]:
        """A lock is an open transaction, so the server frees it if this process dies."""
        notice = threading.Timer(2, log.warning, ["Waiting for another command that is writing to the graph."])
        notice.daemon = True
        with self.session(write=True) as holder:
            lock = holder.begin_transaction(timeout=0)
            try:
                notice.start()
                lock.run(query("journal/lock"), part=part).consume()
                notice.cancel()
                yield
            finally:
                notice.cancel()
                with suppress(DriverError, Neo4jError):  # its connection may have dropped while it was idle
                    lock.close()

    @contextmanager
    def writing(self, even_if_stuck: bool = False) -> Iterator[None]:
        """Hold the write lock. `even_if_stuck` lets in a user who must mend what holds up an undo or a migration."""
        if getattr(self._local, "steady", False):
            yield
            return
        self._opened_state()
        with self._locked("lock"), self._steady():
            try:
                self._prepare()
            except GraphwsdError as error:
                if not even_if_stuck:
                    raise
                log.warning("%s", error)
            yield

    def _prepare(self) -> None:
        """Clear up after the last writer, and migrate."""
        state = self._state()
        if state["changing"] and state["schema"] == SCHEMA:
            self._resume()
        with self.session(write=True) as session:
            journal.sweep(session)
        if _is_old(state):
            from graphwsd.graph.migration import migrate

            migrate(self)

    @contextmanager
    def change(self) -> Iterator[journal.Change]:
        """Everything staged in the block happens if the block succeeds and Neo4j accepts it, and otherwise nothing."""
        with self.writing(), self._journal_session() as session:
            change = journal.Change(session, self._state()["generation"])
            try:
                yield change
            except Exception as error:
                journal.sweep(session)
                if isinstance(error, Neo4jError):
                    raise Refused(cause_and_remedy(error)) from error
                raise
            change.commit()
            journal.finish(session)
            journal.sweep(session)
            if (state := self._state())["generation"] == change.generation and state["refusal"]:
                raise Refused(state["refusal"])


def _is_old(state: Any) -> bool:
    return state["schema"] < SCHEMA or bool(state["migrating"])


def _retried(read: Callable[[], T]) -> T:
    """A server or a firewall may have closed an idle connection, which shows only when it is next used."""
    try:
        return read()
    except DatabaseError as error:
        if not isinstance(error.__cause__, ServiceUnavailable | SessionExpired):
            raise
    return read()


def _check_server(agent: str) -> None:
    """An older server would take some of a change's statements, and then understand neither the rest nor the undo."""
    if (found := re.match(r"Neo4j/((\d+)\.(\d+)\S*)", agent)) and (int(found[2]), int(found[3])) < OLDEST_SERVER:
        raise DatabaseError(
            f"The server is Neo4j {found[1]}, and graphwsd needs {'.'.join(map(str, OLDEST_SERVER))} or later.\n"
            "Upgrade it, or unset NEO4J_URI to use a private server."
        )


def address() -> Address:
    """The user's own server if NEO4J_URI names one, else the private server, started if need be."""
    return own_address() or Server().start()
