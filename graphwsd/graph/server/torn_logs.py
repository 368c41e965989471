"""Cuts the torn end that a full disk leaves on the private server's logs, and never anything that was confirmed.

Neo4j can be told to cut a log itself, but it then does so after any failure of its recovery, at whatever point it has
reached. The layouts here are those of the pinned release.
"""

import os
import re
import time
from collections.abc import Callable
from pathlib import Path

from graphwsd.files import write_private
from graphwsd.graph.server.store import Store

_HEADER = 128
_CHECKPOINT = 232  # bytes of each
_TIME = rb".{4}(?:[\x70-\xff]\x01|.\x02)\0\0"  # milliseconds since 1970, for any day since 2020
_START = re.compile(rb"\x14\x01" + _TIME, re.DOTALL)
_COMMIT = re.compile(rb"(?=\x14\x05.{5}\0{3}" + _TIME + rb".{4})", re.DOTALL)  # with its number and checksum
_COMMIT_BYTES = 22


def whole_transactions(log: bytes) -> int:
    """The length of a transaction log up to its last commit. Neo4j confirms a write only once that is on disk."""
    if not _START.match(log, _HEADER):
        return len(log)  # empty, or not in the layout that we know
    return max((found.start() + _COMMIT_BYTES for found in _COMMIT.finditer(log)), default=_HEADER)


def whole_checkpoints(log: bytes) -> int:
    """The length of a checkpoint log without a partial record, which Neo4j writes a second time as it stops."""
    if len(log) < _HEADER + _CHECKPOINT:
        return min(len(log), _HEADER)
    end = len(log) - (len(log) - _HEADER) % _CHECKPOINT
    tail = log[end - _CHECKPOINT :]
    return end - _CHECKPOINT if tail == tail[: len(tail) // 2] * 2 else end


def cut_torn_ends(store: Store) -> list[Path]:
    """Move each torn end to the folder of logs, and give the new files. With little room, nothing is touched."""
    rules: dict[str, Callable[[bytes], int]] = {
        "neostore.transaction.db": whole_transactions,
        "checkpoint": whole_checkpoints,
    }
    kept = []
    for database in sorted(store.data.glob("transactions/*/")):
        for name, whole in rules.items():
            if logs := [log for log in database.glob(f"{name}.*") if log.suffix[1:].isdecimal()]:
                last = max(logs, key=lambda log: int(log.suffix[1:]))
                content = last.read_bytes()
                end = whole(content)
                if end < len(content) and store.has_room(len(content)):
                    kept.append(store.log_file.parent / f"torn-{database.name}-{last.name}-{time.time_ns()}")
                    write_private(kept[-1], content[end:])
                    os.truncate(last, end)
    return kept
