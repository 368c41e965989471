"""Neo4j's Java processes. Each carries its folder in its command line, which is how it is recognised."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from graphwsd.downloads.java import UTF_8, java_home, neo4j_jars

OPENED = ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
FLAGS = (
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED),
    *UTF_8,
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Djava.awt.headless=true",
    "-XX:+UseParallelGC",  # throughput matters more than pauses, and no collector thread runs in between
    # Keep the optimising compiler for code that is hot in queries: at start-up it took a third of the time.
    "-XX:Tier4InvocationThreshold=50000",
    "-XX:Tier4MinInvocationThreshold=6000",
    "-XX:Tier4CompileThreshold=150000",
    "-XX:Tier4BackEdgeThreshold=200000",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    "-Xms256m",
)
PATIENCE = 120  # seconds that a clean shutdown may take
WINDOWS = os.name == "nt"
# On Windows the server gets a hidden console of its own, which neither our Ctrl-C nor closing our window reaches.
_CREATE_NO_WINDOW = 0x08000000
_UNREADABLE = (psutil.Error, OSError, SystemError)  # macOS raises the last two for some of its own processes


def launch(folder: Path, main: str, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
    """Run one of Neo4j's main classes, out of reach of the terminal's signals."""
    heap = os.environ.get("GRAPHWSD_HEAP") or "1g"
    command = [str(java_home() / "bin" / "java"), _mark(folder), *FLAGS, f"-Xmx{heap}"]
    command += ["-cp", str(neo4j_jars() / "*"), main, *arguments]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    environment |= {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf")}
    streams.setdefault("stdin", subprocess.DEVNULL)
    apart = {"creationflags": _CREATE_NO_WINDOW} if WINDOWS else {"start_new_session": True}
    return subprocess.Popen(command, cwd=folder, env=environment, **streams | apart)


def belongs(pid: int, folder: Path) -> bool:
    """Whether this is a live process of this folder, and not another that was given its number."""
    try:
        return _mark(folder) in psutil.Process(pid).cmdline()
    except _UNREADABLE:
        return False


def listens(pid: int, port: int) -> bool:
    try:
        sockets = psutil.Process(pid).net_connections("tcp")
    except _UNREADABLE:
        return False
    return any(each.status == psutil.CONN_LISTEN and each.laddr.port == port for each in sockets)


def end_all(folder: Path) -> None:
    """End this folder's processes, including one whose starter died before it could note the pid."""
    for pid in psutil.pids():
        if belongs(pid, folder):
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(pid)
                _ask_to_stop(process)
                deadline = time.monotonic() + PATIENCE
                while belongs(pid, folder):  # not `wait`, which hangs on a zombie that nobody reaps
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.05)


def _ask_to_stop(process: psutil.Process) -> None:
    """On Windows `terminate` kills at once, so there it is the last resort."""
    helper = [sys.executable, "-I", str(Path(__file__).with_name("interrupt.py")), str(process.pid)]
    if not WINDOWS or subprocess.run(helper, creationflags=_CREATE_NO_WINDOW).returncode:
        process.terminate()


def _mark(folder: Path) -> str:
    return f"-Dgraphwsd.folder={folder}"
