import hashlib
import io
import ssl
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import certifi
import pytest

from graphwsd.downloads import conda, corpora, java, models
from graphwsd.downloads.cache import cached
from graphwsd.encoder.info import MINILM
from graphwsd.errors import InputError, SetupError

TEXTS = {"wordnet": b"entity", "semcor": b"The Fulton County Grand Jury"}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def site(tmp_path):
    """A folder served on loopback, and its address."""
    (tmp_path / "site").mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield tmp_path / "site", f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def archive(cache, site, tmp_path, monkeypatch):
    """Two tiny corpora in a package on a local channel, with the pins and NLTK pointed there too."""
    import nltk

    folder, url = site
    with tarfile.open(folder / "data.tar.bz2", "w:bz2") as package:
        members = {f"{name}/text": text for name, text in TEXTS.items()}
        for name, text in (members | {"brown/text": b"unwanted", "wordnet/../escaped": b"!"}).items():
            member = tarfile.TarInfo(corpora.PREFIX + name)
            member.size, member.mode = len(text), 0o777
            package.addfile(member, io.BytesIO(text))
    pins = {}
    for name, text in TEXTS.items():
        (tmp_path / "text").write_bytes(text)
        pins[name] = corpora.Pin(("text",), corpora.digest(tmp_path, ["text"]))
    monkeypatch.setattr(corpora, "PINS", pins)
    monkeypatch.setattr(corpora, "PACKAGE", "data.tar.bz2")
    monkeypatch.setattr(corpora, "SHA256", hashlib.sha256((folder / "data.tar.bz2").read_bytes()).hexdigest())
    monkeypatch.setattr(conda, "CHANNEL", url)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    monkeypatch.setattr(nltk.downloader.Downloader, "download", lambda *_, **__: False)
    monkeypatch.delenv("GRAPHWSD_DATA_SOURCE", raising=False)
    return folder / "data.tar.bz2"


def write_zip(root, text):
    (root / "corpora").mkdir(parents=True)
    with zipfile.ZipFile(root / "corpora" / "wordnet.zip", "w") as zipped:
        zipped.writestr("wordnet/text", text)


def read(name):
    return (corpora.corpus_path(name) / "text").read_bytes()


def test_racing_fetches_run_once_and_a_truncated_one_again(cache):
    fetches, together = [], threading.Barrier(4)

    def fetch(folder):
        fetches.append(folder)
        (folder / "file").write_text("whole")

    def race(_):
        together.wait()
        return (cached("part", fetch) / "file").read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(race, range(4))) == ["whole"] * 4
    assert len(fetches) == 1
    (cache / "part" / "file").write_text("who")
    assert (cached("part", fetch) / "file").read_text() == "whole"


def test_an_interrupted_fetch_leaves_nothing_that_counts(cache):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("part", interrupted)
    assert [file.name for file in cached("part", lambda folder: (folder / "all").touch()).iterdir()] == ["all"]


def test_a_cache_that_cannot_be_written(cache):
    cache.touch()
    with pytest.raises(SetupError, match="GRAPHWSD_CACHE"):
        cached("part", print)


def test_one_pass_takes_every_corpus_and_nothing_else(archive, cache):
    assert read("wordnet") == TEXTS["wordnet"]
    archive.unlink()
    assert read("semcor") == TEXTS["semcor"]
    kept = {file.name for file in cache.rglob("*") if file.suffix not in (".json", ".lock")}
    assert kept == {"corpora", "wordnet", "semcor", "text"}
    assert (cache / "corpora" / "wordnet" / "text").stat().st_mode & 0o111 == 0


def test_a_wrong_or_missing_download_is_refused(archive):
    whole = archive.read_bytes()
    archive.write_bytes(whole[:-9])
    with pytest.raises(SetupError, match="checksum"):
        read("wordnet")
    archive.unlink()
    with pytest.raises(SetupError, match="Cannot download.*\nCheck the network"):
        read("wordnet")
    archive.write_bytes(whole)
    assert read("wordnet") == TEXTS["wordnet"]


def test_nltks_own_copy_needs_no_download(archive, tmp_path):
    archive.unlink()
    write_zip(tmp_path / "nltk_data", TEXTS["wordnet"])
    (tmp_path / "nltk_data" / "corpora" / "semcor").mkdir()
    (tmp_path / "nltk_data" / "corpora" / "semcor" / "text").write_bytes(TEXTS["semcor"])
    assert {name: read(name) for name in TEXTS} == TEXTS


def test_another_version_in_nltks_folder_is_passed_over(archive, tmp_path):
    write_zip(tmp_path / "nltk_data", b"WordNet 3.1")
    assert read("wordnet") == TEXTS["wordnet"]


def test_nltks_downloader_comes_before_conda_unless_told(archive, monkeypatch):
    def download(self, name, root, **options):
        write_zip(Path(root), TEXTS[name])

    archive.unlink()
    monkeypatch.setattr("nltk.downloader.Downloader.download", download)
    for source, error in (("conda", SetupError), ("pigeon", InputError)):
        monkeypatch.setenv("GRAPHWSD_DATA_SOURCE", source)
        with pytest.raises(error):
            read("wordnet")
    monkeypatch.delenv("GRAPHWSD_DATA_SOURCE")
    assert read("wordnet") == TEXTS["wordnet"]


def test_an_encoder_with_other_weights_is_refused(cache, monkeypatch):
    def download(repository, name, local_dir, **options):
        (local_dir / name).write_text("other")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    with pytest.raises(SetupError, match="checksum"):
        MINILM.download()


def test_a_missing_parser_names_setup(cache, monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(SetupError, match="graphwsd setup"):
        models.english_parser_path(fetch=False)


@pytest.mark.posix
def test_a_java_that_does_not_fit_is_passed_over(tmp_path, monkeypatch):
    for version in ("11", "21"):
        program = tmp_path / version / "bin" / "java"
        program.parent.mkdir(parents=True)
        shown = f"java.home = /jdk {version}\n    java.specification.version = {version}"
        program.write_text(f"#!/bin/sh\necho '{shown}' >&2")
        program.chmod(0o700)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "11"))
    monkeypatch.setenv("PATH", str(tmp_path / "21" / "bin"))
    assert str(java.java_home()) == "/jdk 21"


def test_java_reads_the_machines_certificate_authorities(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certifi.where())
    (tmp_path / "trusted.jks").write_bytes(java._system_trust_store())
    keytool = [java.java_home() / "bin" / "keytool", "-list", "-keystore", tmp_path / "trusted.jks"]
    listed = subprocess.run(keytool, input=b"\n", capture_output=True, check=True).stdout
    assert listed.count(b"trustedCertEntry") == len(ssl.create_default_context().get_ca_certs()) > 0


def test_a_cache_hit_imports_nothing_heavy():
    assert (models.english_parser_path() / "config.cfg").is_file()
    code = """if True:
        import sys
        from graphwsd.downloads import corpora, java, models
        models.english_parser_path()
        print(*{"filelock", "huggingface_hub", "nltk", "rattler", "spacy", "tqdm"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
