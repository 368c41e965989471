"""A user's surroundings for a test: an empty home, an empty graph on the tests' own Neo4j, and the command."""

import io
import json
import os
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest
from tiny_wordnet import write_semcor, write_wordnet

from graphwsd.cli import main
from graphwsd.downloads.models import english_parser_path
from graphwsd.graph.client import Graph
from graphwsd.loaders.semcor import load_semcor
from graphwsd.loaders.wordnet import load_wordnet
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.progress import log

_ENCODERS = {}  # built once, and linked into every home


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, stdin=""):
    """Run the command in this process."""
    out, err, real, level = io.StringIO(), io.StringIO(), sys.stdin, log.level
    sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    try:
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
    finally:
        sys.stdin, log.handlers[:] = real, []
        log.setLevel(level)
    return Result(stopped.value.code or 0, out.getvalue(), err.getvalue())


def ok(*arguments, stdin=""):
    """The output of a command that must succeed."""
    result = run(*arguments, stdin=stdin)
    assert result.code == 0, result.err
    return result.out


def tagged(text, *options):
    """The word records of a text."""
    lines = ok("tag", "--text", text, "--format", "jsonl", *options).splitlines()
    return [word for line in lines for word in json.loads(line)["words"]]


def senses(text, *options):
    return {word["lemma"]: word["sense"] for word in tagged(text, *options)}


class World:
    def __init__(self, folder, graph):
        self.folder, self.home, self.graph = folder, folder / "home", graph

    def file(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="")
        return path

    def cypher(self, query, **parameters):
        """Rows as tuples. The query may write."""
        with self.graph.session(write=True) as session:
            return [tuple(record) for record in session.run(query, parameters)]

    def load_defaults(self):
        """The tiny wordnet and its SemCor."""
        english_parser_path()
        load_wordnet(self.graph, read_wordnet(write_wordnet(self.folder / "wordnet")))
        load_semcor(self.graph, write_semcor(self.folder / "semcor"))
        return self


@contextmanager
def fresh_world(address, folder):
    """Commands, in this process or another, use the given server and a home inside `folder`."""
    with pytest.MonkeyPatch.context() as patch, Graph(address) as graph:
        world = World(folder, graph)
        patch.setenv("GRAPHWSD_HOME", str(world.home))
        for name in ("uri", "username", "password", "database"):
            patch.setenv(f"NEO4J_{name.upper()}", getattr(address, name))
        world.cypher("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
        graph.initialise()
        (world.home / "model").mkdir(parents=True)
        for name, path in _ENCODERS.items():
            if path.exists():
                os.link(path, world.home / "model" / name)
        yield world
        _ENCODERS.update({path.name: path for path in world.home.glob("model/encoder-*.safetensors")})
