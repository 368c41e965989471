import json
import random
import socket
import subprocess
import sys
import time
from dataclasses import replace
from urllib.parse import urlsplit

import psutil
import pytest
from neo4j.exceptions import Neo4jError
from neo4j_fixture import kill, values, wait_until
from typer.testing import CliRunner

from graphwsd.cli.db import app
from graphwsd.errors import DatabaseError, InputError
from graphwsd.graph.client import address
from graphwsd.graph.driver import connect, translated_errors
from graphwsd.graph.server import jvm
from graphwsd.graph.server import server as server_module
from graphwsd.graph.server.server import Server


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "a hôme"))
    monkeypatch.delenv("NEO4J_URI", raising=False)
    jvm.java_home(), jvm.neo4j_jars()  # so that no wait below includes a download
    server = Server()
    yield server
    server.stop()


@pytest.fixture
def closed_port():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        yield ours.getsockname()[1]


def starter():
    """Another command that needs the server, and prints its pid."""
    code = "from graphwsd.graph.server.server import Server; s = Server(); s.start(); print(s.pid)"
    return subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def processes(server):
    return [pid for pid in psutil.pids() if jvm.belongs(pid, server.folder)]


def db(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


@pytest.mark.posix
def test_a_server_through_crashes_and_races(server):
    # The first start is killed while it creates the graph.
    first = starter()
    wait_until((server.store.data / "databases" / "neo4j").exists)
    kill(server)
    assert b"Neo4j did not start" in first.communicate()[1]

    # Racing commands share one server, which outlives them.
    pids = {int(racer.communicate()[0]) for racer in [starter() for _ in range(3)]}
    assert [*pids] == processes(server) == [server.pid]
    before, process = address(), psutil.Process(server.pid)
    port = urlsplit(before.uri).port

    # It is private.
    listening = [each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
    assert [(ip.removeprefix("::ffff:"), number) for ip, number in listening] == [("127.0.0.1", port)]
    assert server.store.password_file.stat().st_mode & 0o077 == server.folder.stat().st_mode & 0o077 == 0
    assert before.password not in f"{process.cmdline()}{process.environ()}{before}{db('info')}"
    assert json.loads(db("info", "--format", "json"))["uri"] == before.uri
    reporting = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert values(before, reporting) == ["false", "false"]
    with pytest.raises(DatabaseError, match="refused the login"), translated_errors():
        values(replace(before, password="neo4j"), "RETURN 1")

    # It is killed under a transaction.
    values(before, "CREATE (:Note {text: 'committed'})")
    with connect(before) as driver, driver.session() as session:
        transaction = session.begin_transaction()
        transaction.run("CREATE (:Note {text: 'open'})").consume()
        kill(server)
        with pytest.raises(DatabaseError, match="Run the command again"), translated_errors():
            transaction.commit()
    assert server.address is None

    # Its port is taken and its password lost, and still the graph comes back.
    server.store.password_file.unlink()
    with socket.create_server(("127.0.0.1", port)):
        after = address()
    assert after.uri != before.uri and after.password != before.password
    assert values(after, "MATCH (n:Note) RETURN n.text") == ["committed"]

    db("stop")
    assert processes(server) == []
    assert json.loads(db("info", "--format", "json"))["running"] is False


def test_a_reused_pid_is_never_signalled(server):
    server.folder.mkdir(parents=True)
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        for content in (json.dumps({"pid": bystander.pid, "port": 1}), '{"pid": ', "[]", '{"pid": -1}'):
            (server.folder / "server.json").write_text(content)
            assert (server.pid, server.address, server.stop()) == (None, None, False)
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_a_failed_start_gives_its_cause(server, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_HEAP", "plenty")
    with pytest.raises(DatabaseError, match="did not start.*-Xmxplenty"):
        server.start()


def test_a_home_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DatabaseError, match="GRAPHWSD_HOME"):
        Server(tmp_path / "file").start()


def test_the_users_own_server_starts_no_private_one(server, monkeypatch, closed_port):
    monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{closed_port}")
    monkeypatch.setenv("NEO4J_DATABASE", "lexicon")
    assert (address().database, address().private) == ("lexicon", False)
    with pytest.raises(DatabaseError, match="Check NEO4J_URI"), translated_errors():
        values(address(), "RETURN 1")
    with pytest.raises(InputError, match="NEO4J_URI is set"):
        db("start")
    assert not server.folder.exists()


@pytest.mark.parametrize("uri", ["bolt://me:s3cret@127.0.0.1:{}", "me:s3cret@127.0.0.1:{}", "bolt://me:s3cret"])
def test_a_password_in_a_bad_address_is_not_repeated(server, monkeypatch, closed_port, uri):
    monkeypatch.setenv("NEO4J_URI", uri.format(closed_port))
    with pytest.raises(InputError, match="NEO4J_PASSWORD") as raised:
        connect(address())
    assert "s3cret" not in str(raised.value)
    assert "@" not in uri or "s3cret" not in db("info")


@pytest.mark.parametrize(
    ("code", "message", "expected"),
    [
        ("Neo.DatabaseError.General.UnknownError", "IOException: No space left on device", "disk is full"),
        ("Neo.TransientError.General.MemoryPoolOutOfMemoryError", "The allocation", "out of memory"),
        ("Neo.ClientError.Database.DatabaseNotFound", "No such graph", "Set NEO4J_DATABASE"),
        ("Neo.DatabaseError.General.UnknownError", "about s3cret.", r"about \*\*\*"),
    ],
)
def test_the_servers_errors_get_a_remedy(monkeypatch, code, message, expected):
    monkeypatch.setenv("NEO4J_PASSWORD", "s3cret")
    with pytest.raises(DatabaseError, match=expected), translated_errors():
        raise Neo4jError._hydrate_neo4j(code=code, message=message)


@pytest.mark.slow
def test_a_port_taken_just_before_neo4j_binds_it(server, monkeypatch):
    free_port = server_module._free_port
    with socket.create_server(("127.0.0.1", 0)) as rival:
        taken = rival.getsockname()[1]
        monkeypatch.setattr(server_module, "_free_port", lambda last: free_port(last) if last else taken)
        assert values(server.start(), "RETURN 1") == [1]
        rival.setblocking(False)
        with pytest.raises(BlockingIOError):  # nobody offered it a password
            rival.accept()


@pytest.mark.slow
def test_kills_at_seeded_points_of_the_first_start(server):
    chance = random.Random(1)
    for kill_java in (True, False, True, True, False):
        command = starter()
        time.sleep(chance.uniform(0.2, 7))
        command.kill()
        command.communicate()
        if kill_java:
            kill(server)
    assert values(server.start(), "CREATE (n) RETURN count(n)") == [1]
    assert processes(server) == [server.pid]
