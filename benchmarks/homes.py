"""The benchmark's own homes. Whatever loads or trains does so in one of them, never in the user's."""

import shutil
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.processes import MB
from graphwsd.errors import InputError
from graphwsd.graph.server.server import Server
from graphwsd.home import home as users_home


def emptied(bench: Bench, name: str) -> Path:
    """The place for a new home, whose server will stop when the benchmark ends."""
    home = bench.folder / name
    if users_home().resolve().is_relative_to(home):
        raise InputError(f"The benchmark would replace {home}, which is GRAPHWSD_HOME. Give another --folder.")
    Server(home).stop()
    shutil.rmtree(home, ignore_errors=True)
    bench.closing.callback(Server(home).stop)
    return home


def check_copyable() -> None:
    server = Server()
    if not server.store.has_graph():
        raise InputError(f"{users_home()} has no private graph to copy. Run `graphwsd setup`, without NEO4J_URI.")
    if server.pid:
        raise InputError("The benchmark loads into a copy of your graph. Run `graphwsd db stop`, so that it can copy.")


def copied(bench: Bench) -> Path:
    """A new copy of the user's graph and model."""
    home = emptied(bench, "copy")
    with Server().locked():
        check_copyable()
        for part in ("model", "neo4j"):
            shutil.copytree(bench.home / part, home / part, ignore=shutil.ignore_patterns("logs", "server.json"))
    return home


def running(bench: Bench) -> Path:
    """The copy as the last group left it, with its server started."""
    home = bench.folder / "copy"
    bench.closing.callback(Server(home).stop)
    bench.graphwsd("db", "start", home=home)
    return home


def disk(home: Path) -> dict[str, int]:
    """Stops the server, which only then has written everything out."""
    Server(home).stop()
    folders = {"graph_mb": Server(home).store.data / "databases", "model_mb": home / "model"}
    return {name: sum(file.stat().st_size for file in folder.rglob("*")) // MB for name, folder in folders.items()}
