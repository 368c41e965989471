"""One real Neo4j for the whole test run."""

import os
import secrets

import pytest

from graphwsd.database.connection import Address
from graphwsd.database.server import Server
from graphwsd.parts.java import NEO4J_VERSION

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
