"""The interfaces that stay warm: the library, the spaCy component and the JSON API."""

import re
import subprocess
from collections.abc import Callable
from functools import partial

from benchmarks import homes, texts
from benchmarks.bench import GRAPHWSD, Bench
from benchmarks.processes import Failure, Row, started, watching

WORD = "have"


def _inputs(bench: Bench) -> Row:
    short = bench.lines("short", [texts.short_texts()])
    return {"short": short, "paragraphs": bench.paragraphs, "seconds": bench.seconds}


def record_parts(bench: Bench, name: str, measure: Callable[[], Row]) -> None:
    """A row for each part of one process's work. Its own row holds its memory."""
    parts: Row = {}
    with bench.row(name) as row:
        row |= measure()
        parts = row.pop("parts")
    for part, found in parts.items():
        bench.results.add(f"{name}, {part}", found)


def library(bench: Bench) -> None:
    """The Python API and the spaCy component on one core: a sentence, a page and a stream."""
    for name, probe in (("Python API", "interfaces.library"), ("spaCy component", "interfaces.component")):
        record_parts(bench, name, partial(bench.probe, probe, 1, bench.home, **_inputs(bench)))


def web(bench: Bench) -> None:
    """The JSON API on the same three sizes, and exploring through it and through the library."""
    home, asked = homes.running(bench), {"word": WORD, "repeats": bench.repeats}

    def served() -> Row:
        with started([*GRAPHWSD, "serve", "--port", 0], bench.environment(home), stderr=subprocess.PIPE) as server:
            line = ""
            for line in server.stderr or ():
                if address := re.search(r"(http://127\.0\.0\.1:\d+/)\?token=(\w+)", line):
                    with watching(server.pid) as peaks:
                        found = bench.probe(
                            "interfaces.web", address=address[1], token=address[2], **asked, **_inputs(bench)
                        )
                    return peaks | {"parts": found["parts"]}
            raise Failure(line.strip() or "the server ended")

    record_parts(bench, "JSON API", served)
    record_parts(bench, "Explorer", partial(bench.probe, "interfaces.explorer", None, home, **asked))
