"""What every group shares: the settings, the inputs on disk, and the ways to take a measurement."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from shutil import rmtree
from statistics import median_low
from typing import Any

from benchmarks import texts
from benchmarks.processes import Failure, Row, run
from benchmarks.results import Results
from graphwsd.graph.server.server import Server
from graphwsd.home import home as users_home
from graphwsd.model.manifest import read_manifest

GRAPHWSD = (sys.executable, "-m", "graphwsd")


@dataclass
class Bench:
    folder: Path
    results: Results
    words: int
    seconds: float  # for each measurement on a sample
    repeats: int  # of each short command
    gold: Path | None
    load_text: bool
    interpreters: dict[str, str]  # by probe, for peers that are installed elsewhere
    closing: ExitStack = field(default_factory=ExitStack)
    failed: list[str] = field(default_factory=list)

    @property
    def sizes(self) -> dict[str, int]:
        return {"tenth": self.words // 10, "large": self.words}

    @cached_property
    def home(self) -> Path:
        """The user's, which is only read. Without a model there, `tag` would set one up."""
        read_manifest(users_home() / "model")
        return users_home()

    def corpus(self, words: int, one_file: bool = False) -> tuple[Path, int]:
        """A folder of text files, and how many words they really hold."""
        folder, documents = self.folder / "text", list(texts.documents(words))
        rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for number, text in enumerate(["\n\n".join(documents)] if one_file else documents):
            (folder / f"{number:06}.txt").write_text(text, "utf-8")
        return folder, sum(map(texts.size, documents))

    def conllu(self, size: str) -> Path:
        """Where the group `tag` leaves its output."""
        return self.folder / f"{size}.conllu"

    def lines(self, name: str, items: Iterable[Any]) -> str:
        """A JSON Lines file for a probe."""
        file = self.folder / f"{name}.jsonl"
        with file.open("w", encoding="utf-8") as stream:
            stream.writelines(json.dumps(item) + "\n" for item in items)
        return str(file)

    @cached_property
    def paragraphs(self) -> str:
        return self.lines("paragraphs", ({"text": text} for text in texts.paragraphs(texts.documents(self.words))))

    def environment(self, home: Path | None = None) -> dict[str, str]:
        """Without NEO4J_URI, so that no command can reach the user's own server."""
        kept = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        return kept | {"GRAPHWSD_HOME": str(home or users_home())}

    def graphwsd(self, *arguments: object, home: Path | None = None, cores: int | None = None) -> tuple[Row, str]:
        """One whole command. With a `home` of the benchmark's own, its server's memory counts too."""
        server = Server(home).pid if home else None
        return run([*GRAPHWSD, *arguments], self.environment(home or self.home), cores, server)

    def probe(self, name: str, cores: int | None = None, home: Path | None = None, /, **arguments: Any) -> Row:
        """What a function of `benchmarks.probes` returns in a new process, and that process's memory."""
        python = self.interpreters.get(name.partition(".")[0], sys.executable)
        environment = self.environment(home) | ({"OMP_NUM_THREADS": str(cores)} if cores else {})
        whole, output = run([python, "-m", "benchmarks.probes", name, json.dumps(arguments)], environment, cores)
        del whole["seconds"]
        return whole | json.loads(output.splitlines()[-1])

    @contextmanager
    def row(self, name: str, **known: Any) -> Iterator[Row]:
        """Saves what the block puts in the row, or why it failed."""
        print(f"{name} ...", end=" ", file=sys.stderr, flush=True)
        row = dict(known)
        try:
            yield row
        except Failure as failure:
            row = {"error": str(failure)}
            self.failed.append(name)
        print(row.get("error") or (f"{row['seconds']:.3f} s" if "seconds" in row else "done"), file=sys.stderr)
        self.results.add(name, row)

    def once(
        self, name: str, *arguments: object, home: Path | None = None, cores: int | None = None, **known: Any
    ) -> bool:
        """Times a long command, and says whether it worked."""
        with self.row(name, **known) as row:
            row |= self.graphwsd(*arguments, home=home, cores=cores)[0]
        return name not in self.failed

    def repeated(self, name: str, *command: object, home: Path | None = None) -> None:
        """Times a short command: the median run, and the slowest, which is mostly the first."""
        with self.row(name) as row:
            runs = [run(command, self.environment(home or self.home))[0] for _ in range(self.repeats)]
            row |= {key: max(one.get(key, 0) for one in runs) for key in runs[0]}
            row |= {"slowest": row["seconds"], "seconds": median_low(one["seconds"] for one in runs)}
