"""What Windows, macOS, a proxy and a remote server do, as far as this machine can be made to do the same."""

import errno
import hashlib
import io
import os
import runpy
import socket
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from tiny_wordnet import KEY
from world import ok, senses

from graphwsd import Explorer
from graphwsd.downloads import corpora, java
from graphwsd.graph.client import Graph
from graphwsd.graph.server import jvm

ROOT = Path(__file__).parent.parent


def test_javas_output_may_be_in_any_code_page(monkeypatch):
    def run(command, **options):
        home = "C:/Zoë".encode("utf-8" if "-Dstderr.encoding=UTF-8" in command else "cp1252")
        return SimpleNamespace(stderr=b"java.home = %b\r\njava.specification.version = 21\r\nuser.name = Zo\xeb" % home)

    monkeypatch.setattr(java.shutil, "which", lambda *_, **__: "java")
    monkeypatch.setattr(java.subprocess, "run", run)
    assert java.java_home() == Path("C:/Zoë")


def test_on_windows_the_server_has_its_own_console_and_is_stopped_through_it(monkeypatch, tmp_path):
    jvm.java_home(), jvm.neo4j_jars()
    asked, alive = [], [True]
    monkeypatch.setattr(jvm, "WINDOWS", True)
    monkeypatch.setattr(jvm, "psutil", SimpleNamespace(**vars(psutil)))
    monkeypatch.setattr(jvm, "subprocess", SimpleNamespace(DEVNULL=None, Popen=lambda _, **options: options))
    options = jvm.launch(tmp_path, "Main")
    assert (options["creationflags"], "start_new_session" in options) == (0x08000000, False)

    def run(command, **options):
        asked.append(command[-2:])
        alive.clear()
        return SimpleNamespace(returncode=0)

    jvm.subprocess.run, jvm.psutil.pids = run, lambda: [7]
    jvm.psutil.Process = lambda pid: SimpleNamespace(pid=pid, terminate=pytest.fail, kill=pytest.fail)
    monkeypatch.setattr(jvm, "belongs", lambda pid, folder: bool(alive))
    jvm.end_all(tmp_path)
    assert [(Path(script).is_file(), pid) for script, pid in asked] == [(True, "7")]


@pytest.mark.parametrize("error", [OSError(errno.EINVAL, "sysctl"), SystemError("returned a result with an error")])
def test_a_process_that_macos_will_not_describe_is_not_ours(monkeypatch, tmp_path, error):
    def cmdline(self):
        raise error

    monkeypatch.setattr(psutil.Process, "cmdline", cmdline)
    assert not jvm.belongs(os.getpid(), tmp_path)


def test_train_and_export_work_while_the_models_files_cannot_be_deleted_or_replaced(world, monkeypatch):
    world.load_defaults()
    ok("train")
    ok("model", "export", world.folder / "exported")
    mapped = set(world.folder.rglob("*.safetensors"))

    def locked(real):
        def call(*paths, **options):
            if Path(paths[-1]) in mapped:
                raise PermissionError(errno.EACCES, "The file has a user-mapped section open")
            return real(*paths, **options)

        return call

    with monkeypatch.context() as patch:
        for name in ("unlink", "replace"):
            patch.setattr(os, name, locked(getattr(os, name)))
        for key in (KEY["hoist"], KEY["wader"]):
            ok("load", "examples", world.file("e.csv", f"sense,sentence\n{key},A crane fell.\n"), "--name", "e")
            ok("train")
            ok("model", "export", world.folder / "exported")
            assert senses("A crane fell.", "--model", world.folder / "exported")["crane"] == key
    ok("train")
    assert not all(path.exists() for path in mapped)


def test_on_windows_only_paths_are_expanded(tiny_model, tmp_path, monkeypatch, capsys):
    from graphwsd.cli import main

    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(f"The heron {name[0]}.")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("price", "expanded")
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("graphwsd.cli.options.WINDOWS", True)
    for arguments, wanted in (["--text", "The $price fell."], "The $price fell."), (["*.txt"], "The heron b."):
        monkeypatch.setattr(sys, "argv", ["graphwsd", "tag", "--model", str(tiny_model), *arguments])
        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr("graphwsd.cli.log", SimpleNamespace(handlers=[], setLevel=id, error=pytest.fail))
            main()
        assert wanted in capsys.readouterr().out


def test_without_a_name_the_servers_home_database_is_used(world, monkeypatch):
    monkeypatch.delenv("NEO4J_DATABASE")
    with Graph() as graph:
        assert graph.address.database is None
    ok("load", "corpus", "-", "--name", "c", stdin="Birds sing.")
    assert world.cypher("MATCH (s:Sentence) RETURN s.text") == [("Birds sing.",)]
    assert " -d " not in ok("db", "info")


@pytest.fixture
def relay(neo4j_address):
    """An address that leads to the tests' server, and the connections that are open through it."""
    server, connections = urlsplit(neo4j_address.uri), []

    def carry(source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                target.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                pair = listener.accept()[0], socket.create_connection((server.hostname, server.port))
                connections.extend(pair)
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield replace(neo4j_address, uri=f"bolt://127.0.0.1:{listener.getsockname()[1]}"), connections
    drop(connections)


def drop(connections):
    while connections:
        with connections.pop() as connection, suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)


def test_a_read_goes_on_after_its_connection_was_dropped(world, relay):
    address, connections = relay
    with Graph(address) as graph:
        for _ in range(2):
            assert Explorer(graph=graph).cypher("RETURN 1 AS one") == [{"one": 1}]
            drop(connections)
        faults = [drop]

        def reads():
            first = list(graph.stream("sources/all"))
            if faults:
                faults.pop()(connections)
            return first + list(graph.stream("sources/all"))

        assert graph.consistently(reads) == [] == faults


def test_nltks_small_download_is_used_behind_a_proxy(tmp_path, monkeypatch):
    """The proxy is the test's own, and answers by itself."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("wordnet/text", "entity")
    data = zipped.getvalue()
    index = f"""<nltk_data><packages><package id="wordnet" subdir="corpora" url="http://nltk.invalid/wordnet.zip"
        size="{len(data)}" unzipped_size="6" checksum="{hashlib.md5(data).hexdigest()}" unzip="0"
        sha256_checksum="{hashlib.sha256(data).hexdigest()}"/></packages></nltk_data>""".encode()

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(data if self.path.endswith(".zip") else index)

    (tmp_path / "text").write_text("entity")
    monkeypatch.setattr(corpora, "PINS", {"wordnet": corpora.Pin(("text",), corpora.digest(tmp_path, ["text"]))})
    monkeypatch.setattr(corpora, "_from_conda", lambda folder: pytest.fail("it fell back on the large archive"))
    monkeypatch.setattr("nltk.downloader.Downloader.DEFAULT_URL", "http://nltk.invalid/index.xml")
    monkeypatch.setattr("nltk.data.path", [str(tmp_path / "nltk_data")])
    monkeypatch.setattr("nltk.pathsec._resolve_hostname", lambda name: [], raising=False)  # only the proxy knows it
    monkeypatch.setenv("GRAPHWSD_CACHE", str(tmp_path / "cache"))
    for name in ("GRAPHWSD_DATA_SOURCE", "no_proxy", "NO_PROXY", corpora.PROXY_SWITCH):
        monkeypatch.delenv(name, raising=False)
    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.server_port}")
        try:
            assert (corpora.corpus_path("wordnet") / "text").read_text() == "entity"
        finally:
            proxy.shutdown()
    assert corpora.PROXY_SWITCH not in os.environ


def test_an_old_python_that_can_fetch_no_other_leaves_no_venv(tmp_path):
    (tmp_path / "tasks.py").write_text((ROOT / "tasks.py").read_text("utf-8").replace("(3, 11)", "(99, 0)"), "utf-8")
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    result = subprocess.run(
        [sys.executable, tmp_path / "tasks.py", "demo"], capture_output=True, text=True, env=offline
    )
    assert result.returncode and "needs Python 99.0 or later" in result.stdout and "Traceback" not in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["tasks.py"]


def test_a_venv_that_cannot_run_graphwsd_is_made_anew(tmp_path):
    (tmp_path / "tasks.py").write_bytes((ROOT / "tasks.py").read_bytes())
    (tmp_path / ".venv").mkdir()
    for name in ("pyproject.toml", ".venv/installed"):
        (tmp_path / name).touch()
    install, ran = runpy.run_path(str(tmp_path / "tasks.py"))["install"], []
    install.__globals__["run"] = lambda *command: ran.append(command)
    install()
    assert ran[0] == (sys.executable, "-m", "venv", "--clear", tmp_path / ".venv")
