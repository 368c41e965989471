"""Runs the command up to a chosen step and holds it there, so that a fault strikes at a known point.

A step is a statement that is about to go to Neo4j, or a file of the model that is about to be renamed or deleted.
"""

import os
import re
import sys
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def held(step, *arguments):
    """The command, waiting before the step of that number. `processes.finished` lets it go on."""
    from processes import started

    with started(step, *arguments, command=[sys.executable, __file__]) as process:
        for _ in range(step + 1):
            assert process.stdout.readline(), process.stderr.read()
        yield process


def steps_of(*arguments):
    """Runs the command to its end, and gives the names of its steps."""
    from processes import shell

    result = shell(-1, *arguments, command=[sys.executable, __file__])
    assert result.code == 0, result.err
    return result.out.splitlines()


def _main(hold_at, arguments):
    import threading
    from importlib.resources import files
    from itertools import count

    import neo4j

    from graphwsd.cli import main
    from graphwsd.downloads import corpora
    from graphwsd.graph.queries import names_in, query

    folders = [folder.name for folder in files("graphwsd.cypher").iterdir() if folder.is_dir()]
    names = {query(name): name for folder in folders for name in names_in(folder)}
    numbers = count()

    def step(name):
        if threading.current_thread() is threading.main_thread() and name != "journal/state":
            print(name, flush=True)
            if next(numbers) == hold_at:
                sys.stdin.read()

    def stepping(run):
        def stepped(self, statement, /, *others, **parameters):
            step(names.get(str(statement), "another statement"))
            return run(self, statement, *others, **parameters)

        return stepped

    def on_file(event, details):
        if event in ("os.rename", "os.remove") and re.search(r"\.part$|\.safetensors$", str(details[0])):
            step(f"{event} {Path(details[0]).name}")

    for kind in (neo4j.Session, neo4j.Transaction, neo4j.ManagedTransaction):
        kind.run = stepping(kind.run)
    sys.addaudithook(on_file)
    corpora.corpus_path = lambda name: Path(os.environ["TINY_CORPORA"], name)
    main(arguments)


if __name__ == "__main__":
    _main(int(sys.argv[1]), sys.argv[2:])
