"""Runs a command, and watches the time and memory of its whole process tree."""

import os
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

MB = 1 << 20
Row = dict[str, Any]


class Failure(Exception):
    """One measurement could not be made. The others go on."""


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else list(range(os.cpu_count() or 1))


@contextmanager
def started(
    command: Sequence[object], environment: Mapping[str, str], cores: int | None = None, **streams: Any
) -> Iterator[subprocess.Popen[str]]:
    """A process that ends with the block, held to some cores where the system allows that."""
    pin, every = getattr(os, "sched_setaffinity", lambda *_: None), usable_cores()
    pin(0, every[:cores])  # this thread's alone, and the child inherits it
    try:
        process = subprocess.Popen(
            list(map(str, command)),
            env=environment,
            cwd=Path(__file__).parent.parent,
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            **streams,
        )
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from None
    finally:
        pin(0, every)
    with process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def watching(pid: int, server: int | None = None) -> Iterator[Row]:
    """Peaks of resident memory, which are complete when the block ends.

    `tree` sums all processes, Neo4j included, and so counts a shared page once for each. `worker` is the largest
    single process but Neo4j. `private` leaves out mapped files, such as the model, where the system tells them apart.
    """
    peaks: Row = {}
    done = threading.Event()

    def watch() -> None:
        pause = 0.02
        while not done.wait(pause):
            pause = min(0.25, pause * 1.1)  # short commands need a close watch, and long ones their cores
            with suppress(psutil.Error):
                for name, value in _memory(pid, server).items():
                    peaks[name] = max(peaks.get(name, 0), round(value / MB))

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield peaks
    finally:
        done.set()
        thread.join()


def _memory(pid: int, server: int | None) -> dict[str, int]:
    root = psutil.Process(pid)
    whole, private, java = [0], [0], 0
    for process in {root, *root.children(recursive=True), psutil.Process(server or pid)}:
        with suppress(psutil.Error):
            memory = process.memory_info()
            if process.name().startswith("java"):
                java += memory.rss
            else:
                whole.append(memory.rss)
                private.append(memory.rss - getattr(memory, "shared", 0))
    return {
        "tree_mb": sum(whole) + java,
        "tree_private_mb": sum(private) + java,
        "worker_mb": max(whole),
        "worker_private_mb": max(private),
    } | ({"neo4j_mb": java} if java else {})


def run(
    command: Sequence[object], environment: Mapping[str, str], cores: int | None = None, server: int | None = None
) -> tuple[Row, str]:
    """The seconds and peak memory of a whole process, and what it printed."""
    start = time.perf_counter()
    with (
        started(command, environment, cores, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process,
        watching(process.pid, server) as peaks,
    ):
        output, messages = process.communicate()
        seconds = time.perf_counter() - start
    if process.returncode:
        raise Failure(messages.strip().rpartition("\n")[2] or f"exit status {process.returncode}")
    return {"seconds": seconds} | peaks, output
