"""There is one Neo4j for the run, so a module takes either `world` or `module_world`, never both."""

import os
from pathlib import Path

import pytest
from neo4j_fixture import neo4j_address  # noqa: F401
from tiny_wordnet import KEY
from world import fresh_world, ok

from graphwsd.graph.server.server import Server


def pytest_runtest_setup(item):
    if os.name == "nt" and item.get_closest_marker("posix"):
        pytest.skip("it needs POSIX's signals, links, modes or limits")


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """No test can reach the caller's own home."""
    os.environ["GRAPHWSD_HOME"] = str(tmp_path_factory.mktemp("no-home"))


@pytest.fixture
def world(neo4j_address, tmp_path):  # noqa: F811
    with fresh_world(neo4j_address, tmp_path) as made:
        yield made


@pytest.fixture(scope="module")
def module_world(neo4j_address, tmp_path_factory):  # noqa: F811
    with fresh_world(neo4j_address, tmp_path_factory.mktemp("world")) as made:
        yield made


@pytest.fixture(scope="session")
def tiny_model(neo4j_address, tmp_path_factory):  # noqa: F811
    """The folder of an exported model of the tiny wordnet. Building it empties the graph."""
    with fresh_world(neo4j_address, tmp_path_factory.mktemp("tiny")) as made:
        made.load_defaults()
        rows = [f"{KEY['hotdog']},{who} bought a hot dog." for who in ("I", "We", "You", "They", "Cooks", "Boys")]
        rows += [f"{KEY['abandon']},{who} gave up early." for who in ("I", "We", "You", "They", "Cooks", "Boys")]
        table = made.file("multiwords.csv", "\n".join(["sense,sentence", *rows]))  # or each would be a close call
        ok("load", "examples", table, "--name", "multiwords")
        ok("train")
        ok("model", "export", made.folder / "exported")
    return made.folder / "exported"


@pytest.fixture(scope="session")
def full_home(tmp_path_factory):
    """A home with the whole default graph, for slow tests. GRAPHWSD_TEST_HOME keeps it between runs."""
    home = Path(os.environ.get("GRAPHWSD_TEST_HOME") or tmp_path_factory.mktemp("full"))
    was_running = Server(home).pid is not None
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHWSD_HOME", str(home))
        patch.delenv("NEO4J_URI", raising=False)
        if not (home / "model" / "model.json").exists():
            ok("setup")
    yield home
    if not was_running:
        Server(home).stop()


@pytest.fixture
def in_full_home(full_home, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_HOME", str(full_home))
    monkeypatch.delenv("NEO4J_URI", raising=False)
