"""The JSON file of measurements, which grows as each arrives and over any number of runs."""

import json
import platform
import re
import subprocess
from collections.abc import Container
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks.processes import Row, usable_cores
from graphwsd.errors import InputError


class Results:
    def __init__(self, file: Path, words: int) -> None:
        self.file = file
        self.conditions: Row = {"words": words, "hardware": _hardware()}
        saved: Row = json.loads(file.read_bytes()) if file.exists() else self.conditions | {"rows": {}}
        for name, value in self.conditions.items():
            if saved[name] != value:
                raise InputError(f"{file} was measured with {name} {saved[name]}. Give another --folder.")
        self.rows: dict[str, Row] = saved["rows"]
        self._commit = _commit()

    def add(self, name: str, row: Row) -> None:
        """A later measurement replaces an earlier one of its name."""
        if row.get("words") and row.get("seconds"):
            row = row | {"words_per_second": round(row["words"] / row["seconds"])}
        self.rows[name] = row | {"at": datetime.now(UTC).isoformat(timespec="seconds"), "commit": self._commit}
        self._save()

    def forget(self, names: Container[str]) -> None:
        self.rows = {name: row for name, row in self.rows.items() if name not in names}
        self._save()

    def _save(self) -> None:
        software = {package: version(package) for package in ("graphwsd", "spacy", "onnxruntime", "numpy")}
        whole = self.conditions | {"software": software | {"python": platform.python_version()}, "rows": self.rows}
        draft = self.file.with_suffix(".part")
        draft.write_text(json.dumps(whole, indent=1) + "\n", "utf-8")
        draft.replace(self.file)


def _hardware() -> Row:
    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return {
        "processor": named[1] if named else platform.processor(),
        "cores": len(usable_cores()),
        "memory_gb": round(psutil.virtual_memory().total / (1 << 30)),
        "system": f"{platform.system()} {platform.machine()}",
    }


def _commit() -> str | None:
    with suppress(OSError):
        found = subprocess.run(["git", "describe", "--always"], cwd=Path(__file__).parent, capture_output=True)
        return found.stdout.decode().strip() or None
    return None
