"""The private Neo4j of a home folder: one instance, on loopback, that outlives the command that starts it."""

import json
import re
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from graphwsd.database import jvm
from graphwsd.database.address import Address
from graphwsd.database.store import DATABASE, USERNAME, Store, write
from graphwsd.errors import DatabaseError
from graphwsd.home import home as default_home
from graphwsd.progress import log

PATIENCE = 600  # seconds that a start may take, recovery after a crash included
PORT_TRIES = 3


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
            for _ in range(PORT_TRIES):
                self.stop()
                if address := self._launch():
                    return address
                if "Address already in use" not in self._output():
                    break
            raise self._failure()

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

    def _launch(self) -> Address | None:
        jvm.neo4j_jars()  # first, so that the port is not chosen minutes before it is bound
        log.info("Starting Neo4j")
        port = _free_port(self.store.last_port())
        self.store.configure(port)
        self.store.prepare()
        set_aside = self._torn_logs()
        arguments = (f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}", "--console-mode")
        with self.store.log_file.open("wb") as output:
            process = jvm.launch(
                self.folder, "org.neo4j.server.CommunityEntryPoint", *arguments, stdout=output, stderr=output
            )
        threading.Thread(target=process.wait, daemon=True).start()  # leave no zombie in a long-lived caller
        try:
            if not self._answers(process, port):
                return None
            self.store.confirm()
            write(self._pid_file, json.dumps({"pid": process.pid, "port": port}))
        except BaseException:
            jvm.end_all(self.folder)
            raise
        for file in self._torn_logs() - set_aside:
            log.warning(
                "Neo4j's log had a torn end, as a full disk leaves it. That part is now in %s. "
                "If no command was cut short, check `graphwsd status` for your last change.",
                file,
            )
        return self._address(port)

    def _torn_logs(self) -> set[Path]:
        return set(self.store.data.rglob("corrupted-*.zip"))

    def _answers(self, process: subprocess.Popen[bytes], port: int) -> bool:
        from neo4j.exceptions import AuthError, DriverError, Neo4jError

        from graphwsd.database.driver import connect

        deadline = time.monotonic() + PATIENCE
        while not jvm.listens(process.pid, port):  # so the password goes to no other owner of the port
            if process.returncode is not None:
                return False
            if time.monotonic() > deadline:
                raise self._failure(f"it was not ready after {PATIENCE} seconds")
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
            raise self._failure(getattr(error, "message", None) or str(error)) from error
        return True

    def _output(self) -> str:
        return self.store.log_file.read_text(errors="replace")

    def _failure(self, cause: str = "") -> DatabaseError:
        output = self._output()
        causes = re.findall(r"^Caused by: \S+ (.+)|ERROR (.+)", output, re.MULTILINE)
        logged = "".join(causes[-1]) if causes else output.strip().partition("\n")[0]
        return DatabaseError(
            f"Neo4j did not start: {(cause or logged or 'its process ended')[:300].rstrip('.')}.\n"
            f"Check free memory and disk space, and run the command again. Its logs are in "
            f"{self.store.log_file.parent}."
        )


def _free_port(preferred: int) -> int:
    """The last port if it is still free, so that saved connections go on working."""
    try:
        listener = socket.create_server(("127.0.0.1", preferred))
    except (OSError, OverflowError):
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        return listener.getsockname()[1]
