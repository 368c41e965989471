"""One real Neo4j for the whole test run."""

import os
import secrets
import time
from contextlib import suppress

import psutil
import pytest

from graphwsd.downloads.java import NEO4J_VERSION
from graphwsd.graph.driver import Address, connect
from graphwsd.graph.server import jvm
from graphwsd.graph.server.server import Server

# On import, so that no test can reach the caller's own database, whichever fixtures it uses.
for variable in [name for name in os.environ if name.startswith("NEO4J_")]:
    del os.environ[variable]


def docker_answers():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def neo4j_address(tmp_path_factory):
    """A container where Docker answers, else a private server. GRAPHWSD_TEST_SERVER=private skips Docker."""
    if os.environ.get("GRAPHWSD_TEST_SERVER") != "private" and docker_answers():
        from testcontainers.community.neo4j import Neo4jContainer

        password = secrets.token_hex(16)
        container = Neo4jContainer(f"neo4j:{NEO4J_VERSION}-community", password=password)
        with container.with_env("NEO4J_dbms_usage__report_enabled", "false"):
            yield Address(container.get_connection_url(), "neo4j", password, "neo4j", private=False)
    else:
        server = Server(tmp_path_factory.mktemp("neo4j"))
        try:
            yield server.start()
        finally:
            server.stop()


def values(address, query):
    """The first column of a query's rows."""
    with connect(address) as driver, driver.session(database=address.database) as session:
        return session.run(query).value()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def kill(server):
    """SIGKILL the server's Java processes, whether or not they are ready."""
    for pid in psutil.pids():
        if jvm.belongs(pid, server.folder):
            with suppress(psutil.NoSuchProcess):
                psutil.Process(pid).kill()
            wait_until(lambda pid=pid: not jvm.belongs(pid, server.folder))
