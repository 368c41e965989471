"""Dump and restore the private graph. Neo4j Community does both only while stopped, and is left stopped."""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from graphwsd.errors import DatabaseError, InputError
from graphwsd.files import replacing, write_private
from graphwsd.graph.client import Graph
from graphwsd.graph.driver import Address, own_address
from graphwsd.graph.server import jvm
from graphwsd.graph.server.server import Server
from graphwsd.graph.server.store import DATABASE, Store
from graphwsd.progress import bar


def dump(file: Path) -> None:
    """Write the graph to a file, which is replaced only by a whole dump."""
    server, file = _private_server("dump"), Path(file).resolve()
    if not server.store.has_graph():
        raise DatabaseError(f"There is no graph to dump in {server.folder}. Run `graphwsd setup` first.")
    if file.is_relative_to(server.folder) or (file.exists() and not file.is_file()):
        raise InputError(f"A dump cannot replace {file}. Name a plain file outside {server.folder}.")
    with server.locked():
        try:
            with replacing(file, 0o600, sole_writer=True) as output:
                server.stop()
                failure = _dump(server.store, output)
                if "Active logical log" in failure:  # the server was killed, and must replay its log first
                    server.start()
                    server.stop()
                    failure = _dump(server.store, output)
                if failure:
                    raise DatabaseError(f"Neo4j could not dump the graph: {failure}\n{file} is unchanged.")
        except OSError as error:
            raise InputError(f"Cannot write {file}: {error.strerror}. Choose another place.") from error


def restore(file: Path, check: Callable[[Address], None]) -> None:
    """Replace the graph with a dump's, once that has started in a folder of its own and passed `check`.

    `check` must use the address that it is given: the home's own server cannot start meanwhile.
    """
    server = _private_server("restore")
    try:
        source = Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Name a file from `graphwsd db dump`.") from error
    with source, server.locked():
        server.stop()
        trial = Server(server.store.staging)
        try:
            if failure := _admin(trial.store, "load", "--from-stdin", source):
                raise InputError(
                    f"Neo4j could not load {file}: {failure}\n"
                    "The graph is unchanged. Name a whole file from `graphwsd db dump`, and check free space."
                )
            write_private(trial.store.password_file, server.store.password())
            check(trial.start())
            trial.stop()
            server.store.adopt(trial.store)
        finally:
            server.stop()  # ends the trial and deletes whichever graph lost


def _private_server(action: str) -> Server:
    if own_address():
        raise InputError(
            f"`db {action}` works only on the private server, but NEO4J_URI is set. "
            "Unset it, or use your server's own backup tools."
        )
    return Server()


def _dump(store: Store, output: BinaryIO) -> str:
    output.seek(0)
    output.truncate()
    return _admin(store, "dump", "--to-stdout", output=output)


def _admin(
    store: Store, action: str, option: str, source: BinaryIO | None = None, output: BinaryIO | None = None
) -> str:
    """Run `neo4j-admin database ACTION`, and return why it failed, or nothing."""
    from tqdm.utils import CallbackIOWrapper

    store.configure(store.last_port())
    report = store.log_file.with_name("admin.log")
    with report.open("wb") as said:
        process = jvm.launch(
            store.folder,
            *("org.neo4j.cli.AdminTool", "database", action, DATABASE, option),
            stdin=source or subprocess.DEVNULL,
            stdout=subprocess.PIPE if output else said,  # a pipe, since Java ignores errors on this stream
            stderr=said,
        )
    with process:
        try:
            if output and process.stdout:
                with bar("Dumping", "B") as progress:
                    shutil.copyfileobj(CallbackIOWrapper(progress.update, process.stdout), output)
            status = process.wait()
        finally:
            process.kill()
    lines = report.read_text("utf-8", "replace").strip().splitlines()
    causes = [line.partition("': ")[2] or line for line in lines if "ERROR" in line or "Failed" in line]
    return next(iter(causes or lines), f"exit status {status}")[:300] if status else ""


def check_restored(at: Address) -> None:
    """Refuse a restored database that this release cannot read."""
    with Graph(at) as graph:
        if not graph.is_initialised():
            raise DatabaseError("The dump holds no graphwsd graph. Give a file made by `graphwsd db dump`.")
        graph.revision()
