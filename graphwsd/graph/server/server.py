"""The private Neo4j of a home folder: one instance, on loopback, that outlives the command that starts it."""

import json
import re
import socket
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from graphwsd.errors import DatabaseError
from graphwsd.files import write_private
from graphwsd.graph.driver import Address
from graphwsd.graph.server import jvm
from graphwsd.graph.server.store import DATABASE, USERNAME, Store
from graphwsd.graph.server.torn_logs import cut_torn_ends
from graphwsd.home import home as default_home
from graphwsd.progress import log

PATIENCE = 600  # seconds that a start may take, recovery after a crash included
TRIES = 3
_FULL = "its disk is full"
_UNREADABLE = "Error reading transaction logs|Checkpoint log file|DetachedLogTailScanner"


class _NoAnswer(Exception):
    """A start failed. The message is its cause, if that is known without the logs."""


class Server:
    def __init__(self, home: Path | None = None) -> None:
        self.folder = (home or default_home()).resolve() / "neo4j"
        self.store = Store(self.folder)
        self._pid_file = self.folder / "server.json"  # written only once the server answers
        self._lock: Any = None

    @property
    def pid(self) -> int | None:
        """The server's process, if it is running."""
        running = self._running()
        return running[0] if running else None

    @property
    def address(self) -> Address | None:
        """The server's address, if it is running."""
        running = self._running()
        return self._address(running[1]) if running and self.store.password() else None

    def start(self) -> Address:
        """Start the server unless it is running, and wait until it answers."""
        if address := self.address:
            return address
        with self.locked():
            if address := self.address:
                return address
            for _ in range(TRIES):
                self.stop()
                try:
                    return self._launch()
                except _NoAnswer as error:
                    failure = self._failure(str(error))
                    if "Address already in use" not in self._output() and not self._mend_logs():
                        break
            raise failure

    def stop(self) -> bool:
        """Stop the server, clear up after any crash, and say whether it was running."""
        if not self.folder.exists():
            return False
        with self.locked():
            was_running = self.pid is not None
            with suppress(FileNotFoundError):
                self._pid_file.unlink()
            jvm.end_all(self.folder)
            if self.store.staging.exists():
                Server(self.store.staging).stop()
            self.store.recover()
            return was_running

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other command from starting or stopping the server."""
        from filelock import FileLock

        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock = self._lock or FileLock(self.folder / "lock")
            with self._lock:
                yield
        except OSError as error:
            raise DatabaseError(
                f"Cannot use {error.filename or self.folder}: {error.strerror or error}. "
                "Check its permissions and the disk's free space, or set GRAPHWSD_HOME to another folder."
            ) from error

    def _running(self) -> tuple[int, int] | None:
        try:
            noted = json.loads(self._pid_file.read_bytes())
            return (noted["pid"], noted["port"]) if jvm.belongs(noted["pid"], self.folder) else None
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def _address(self, port: int) -> Address:
        return Address(f"bolt://127.0.0.1:{port}", USERNAME, self.store.password(), DATABASE, private=True)

    def _launch(self) -> Address:
        jvm.neo4j_jars()  # first, so that the port is not chosen minutes before it is bound
        if not self.store.has_room():
            raise _NoAnswer(_FULL)
        log.info("Starting Neo4j")
        port = _free_port(self.store.last_port())
        self.store.configure(port)
        self.store.prepare()
        set_aside = self._set_aside()
        if self.store.debug_log.exists():  # so that it tells of this start alone
            self.store.debug_log.replace(self.store.debug_log.with_name("debug.last.log"))
        arguments = (f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}", "--console-mode")
        with self.store.log_file.open("wb") as output:
            process = jvm.launch(
                self.folder, "org.neo4j.server.CommunityEntryPoint", *arguments, stdout=output, stderr=output
            )
        threading.Thread(target=process.wait, daemon=True).start()  # leave no zombie in a long-lived caller
        try:
            self._await_answer(process, port)
            self.store.confirm()
            write_private(self._pid_file, json.dumps({"pid": process.pid, "port": port}))
        except BaseException:
            jvm.end_all(self.folder)
            raise
        _warn_of(self._set_aside() - set_aside)
        return self._address(port)

    def _set_aside(self) -> set[Path]:
        """Even a strict start drops a last transaction that simply stops short, and keeps it in such a file."""
        return set(self.store.data.rglob("corrupted-*.zip"))

    def _await_answer(self, process: subprocess.Popen[bytes], port: int) -> None:
        from neo4j.exceptions import AuthError, DriverError, Neo4jError

        from graphwsd.graph.driver import connect

        deadline = time.monotonic() + PATIENCE
        while not jvm.listens(process.pid, port):  # so the password goes to no other owner of the port
            if process.returncode is not None:
                raise _NoAnswer
            if self.store.free_bytes() < 1 << 20:  # it would try to write for ever, deaf to a request to stop
                process.kill()
                raise _NoAnswer(_FULL)
            if time.monotonic() > deadline:
                raise _NoAnswer(f"it was not ready after {PATIENCE} seconds")
            time.sleep(0.1)
        try:
            with connect(self._address(port)) as driver, driver.session(database=DATABASE) as session:
                session.run("RETURN 1").consume()
        except AuthError as error:
            self.store.forget_login()
            raise DatabaseError(
                "Neo4j's password was changed from outside. Run the command again to reset it."
            ) from error
        except (DriverError, Neo4jError) as error:
            raise _NoAnswer(getattr(error, "message", None) or str(error)) from error

    def _output(self) -> str:
        """Of the last start."""
        files = (file for file in (self.store.log_file, self.store.debug_log) if file.exists())
        return "\n".join(file.read_text("utf-8", "replace") for file in files)

    def _mend_logs(self) -> bool:
        """Cut torn ends, if the last start failed at reading a log. Torn bytes that read as a length exhaust memory."""
        if not re.search(f"{_UNREADABLE}|OutOfMemoryError", self._output()):
            return False
        _warn_of(ends := cut_torn_ends(self.store))
        return bool(ends)

    def _failure(self, cause: str) -> DatabaseError:
        output, remedy = self._output(), "Check free memory and disk space, and run the command again"
        if cause == _FULL or "No space left" in output or not self.store.has_room():
            cause, remedy = _FULL, "Nothing is lost. Free some space, and run the command again"
        elif re.search(_UNREADABLE, output):
            cause = "it cannot replay its transaction log"
            remedy = f"If the disk is sound and has room, keep a copy of {self.store.data} and restore a backup"
        elif not cause:
            causes = re.findall(r"^Caused by: \S+ (.+)|ERROR (.+)|^(Terminating due to .+)", output, re.MULTILINE)
            cause = "".join(causes[-1]) if causes else output.strip().partition("\n")[0] or "its process ended"
        return DatabaseError(
            f"Neo4j did not start: {cause[:300].rstrip('.')}.\n{remedy}. Its logs are in {self.store.log_file.parent}."
        )


def _warn_of(torn_ends: Iterable[Path]) -> None:
    for file in torn_ends:
        log.warning(
            "Neo4j's log had a torn end, as a full disk or a crash leaves it. That part is now in %s. "
            "If no command was cut short, check `graphwsd status` for your last change.",
            file,
        )


def _free_port(preferred: int) -> int:
    """The last port if it is still free, so that saved connections go on working."""
    try:
        listener = socket.create_server(("127.0.0.1", preferred))
    except (OSError, OverflowError):
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        return listener.getsockname()[1]
