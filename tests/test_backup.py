import errno
import shutil
import subprocess
import sys

import pytest
from neo4j_fixture import kill, values, wait_until

from graphwsd.downloads.cache import sha256
from graphwsd.errors import DatabaseError, InputError
from graphwsd.graph.server import backup
from graphwsd.graph.server.server import Server

NOTES = "MATCH (n:Note) RETURN n.text ORDER BY n.text"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A home with one note, dumped while running."""
    home = tmp_path_factory.mktemp("original")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHWSD_HOME", str(home))
        patch.delenv("NEO4J_URI", raising=False)
        try:
            values(Server().start(), "CREATE (:Note {text: 'dumped'})")
            backup.dump(home / "graph.dump")
        finally:
            Server().stop()
    return home


@pytest.fixture
def dump(original):
    return original / "graph.dump"


@pytest.fixture
def empty(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NEO4J_URI", raising=False)
    server = Server()
    yield server
    server.stop()


@pytest.fixture
def server(empty, original):
    shutil.copytree(original / "neo4j", empty.folder)
    return empty


def contents(folder):
    return {file.relative_to(folder): sha256(file) for file in folder.rglob("*") if file.is_file()}


def add_note(address):
    values(address, "CREATE (:Note {text: 'later'})")


def test_a_restore_puts_the_checked_graph_in_place(server, dump):
    password = server.store.password()
    backup.restore(dump, check=add_note)
    assert values(server.start(), NOTES) == ["dumped", "later"]
    assert server.address.password == password
    assert [folder.name for folder in server.folder.glob("data*")] == ["data"]


def test_a_failed_check_leaves_the_old_graph(server, dump):
    def check(address):
        raise DatabaseError("another schema")

    before = contents(server.store.data)
    with pytest.raises(DatabaseError, match="another schema"):
        backup.restore(dump, check)
    assert contents(server.store.data) == before
    assert not server.store.staging.exists()


def test_a_truncated_dump_leaves_the_old_graph(server, dump, tmp_path):
    (tmp_path / "cut.dump").write_bytes(dump.read_bytes()[: dump.stat().st_size // 2])
    before = contents(server.store.data)
    with pytest.raises(InputError, match="could not load .*cut.dump"):
        backup.restore(tmp_path / "cut.dump", check=add_note)
    assert contents(server.store.data) == before


def test_a_restore_killed_between_its_two_renames_is_undone(server):
    before = contents(server.store.data)
    (server.store.staging / "neo4j" / "data").mkdir(parents=True)
    server.store.data.rename(server.folder / "data.old")
    server.stop()
    assert contents(server.store.data) == before


def test_a_full_disk_leaves_the_old_dump(server, tmp_path, monkeypatch):
    def fill_up(source, target):
        target.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill_up)
    (tmp_path / "old.dump").write_text("old")
    with pytest.raises(InputError, match="No space left"):
        backup.dump(tmp_path / "old.dump")
    assert {file.name: file.read_text() for file in tmp_path.glob("*.dump*")} == {"old.dump": "old"}


def test_wrong_files_are_refused(server, tmp_path):
    for target in (tmp_path, server.store.password_file, tmp_path / "no" / "folder.dump"):
        with pytest.raises(InputError):
            backup.dump(target)
    with pytest.raises(InputError, match="Cannot read"):
        backup.restore(tmp_path / "missing.dump", check=add_note)


def test_there_must_be_a_private_graph(empty, tmp_path, monkeypatch):
    with pytest.raises(DatabaseError, match="graphwsd setup"):
        backup.dump(tmp_path / "graph.dump")
    monkeypatch.setenv("NEO4J_URI", "bolt://never.invalid")
    with pytest.raises(InputError, match="NEO4J_URI"):
        backup.dump(tmp_path / "graph.dump")
    with pytest.raises(InputError, match="NEO4J_URI"):
        backup.restore(tmp_path / "graph.dump", check=add_note)


@pytest.mark.slow
def test_a_crashed_graph_is_dumped_and_moves_to_a_new_home(server, tmp_path, monkeypatch):
    add_note(server.start())
    kill(server)
    backup.dump(tmp_path / "crashed.dump")
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "new"))
    try:
        backup.restore(tmp_path / "crashed.dump", check=lambda address: None)
        assert values(Server().start(), NOTES) == ["dumped", "later"]
    finally:
        Server().stop()


@pytest.mark.slow
def test_a_killed_restore_leaves_the_old_graph_and_no_process(server, dump):
    add_note(server.start())
    trial = Server(server.store.staging)
    code = "import sys; from graphwsd.graph.server.backup import restore; restore(sys.argv[1], lambda _: input())"
    with subprocess.Popen([sys.executable, "-c", code, dump], stdin=subprocess.PIPE) as command:
        wait_until(lambda: trial.pid)
        command.kill()
    pid = trial.pid
    assert values(server.start(), NOTES) == ["dumped", "later"]
    assert not backup.jvm.belongs(pid, trial.folder)
