import bz2
import gzip
import io
import lzma
import os
import stat
import sys

import pytest

from graphwsd.errors import InputError
from graphwsd.files import read_lines, text_output, walk


@pytest.mark.posix
def test_folders_are_walked_in_order_without_hidden_files_or_loops(tmp_path):
    for name in ("b.txt", "a/z.txt", "a/.draft.txt", ".git/config", "a/c.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a/up").symlink_to(tmp_path)
    assert walk([tmp_path]) == [str(tmp_path / name) for name in ("a/c.txt", "a/z.txt", "b.txt")]


def test_a_missing_file_and_an_empty_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="absent.txt: .*[Ff]ile"):
        walk([tmp_path / "absent.txt"])
    with pytest.raises(InputError, match="holds no files"):
        walk([tmp_path])


def test_undecodable_bytes_name_file_line_and_option(tmp_path):
    path = tmp_path / "menu.txt"
    path.write_bytes(b"soup of the day\n" * 3000 + "crème\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"menu.txt, line 3001: .*--encoding"):
        list(read_lines(path))
    assert list(read_lines(path, "cp1252"))[-1] == (3001, "crème\n")
    with pytest.raises(InputError, match="Unknown --encoding"):
        list(read_lines(path, "klingon"))


@pytest.mark.parametrize(
    ("content", "kind"),
    [(b"%PDF-1.4\n", "PDF"), (b"PK\3\4\0", "office"), (bz2.compress(b"a"), "bzip2"), (lzma.compress(b"a"), "xz")],
)
def test_a_file_that_is_no_text_is_not_read_in_any_encoding(tmp_path, content, kind):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=f"{kind}.*not text"):
        list(read_lines(tmp_path / "a", "latin-1"))


def test_truncated_gzip_is_an_error(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"one line\n" * 50)[:-6])
    with pytest.raises(InputError, match="a.gz: damaged gzip"):
        list(read_lines(tmp_path / "a.gz"))


def test_standard_input_is_read_before_it_ends_and_left_open(monkeypatch):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    with os.fdopen(source, "rb") as reading, os.fdopen(sink, "wb", buffering=0) as writing:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(reading))
        lines = read_lines("-")
        writing.write(b"early\n")
        assert next(lines) == (1, "early\n")
        writing.write(b"late")
        writing.close()
        assert list(lines) == [(2, "late")]
        assert not reading.closed


def test_output_replaces_its_file_only_on_success(tmp_path):
    target = tmp_path / "out.txt"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), text_output(target, []) as out:
        out.write("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "old")]


@pytest.mark.posix
def test_output_follows_a_link_and_keeps_permissions_and_line_ends(tmp_path):
    target, link = tmp_path / "out.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    with text_output(link, []) as out:
        out.write("é\r\n")
    assert link.is_symlink()
    assert target.read_bytes() == "é\r\n".encode()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.parametrize("named", ["texts/in.txt", "texts", "alias.txt"])
def test_output_never_replaces_an_input(tmp_path, named):
    source = tmp_path / "texts/in.txt"
    source.parent.mkdir()
    source.write_text("precious")
    (tmp_path / "alias.txt").hardlink_to(source)
    with pytest.raises(InputError, match="would replace the input"), text_output(source, [tmp_path / named]):
        pass
    assert source.read_text() == "precious"


@pytest.mark.posix
def test_streams_are_written_directly(tmp_path, capsys):
    with text_output("/dev/stdout", []) as out:
        out.write("shown")
    assert capsys.readouterr().out == "shown"
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reading:
        with text_output(tmp_path / "pipe", []) as out:
            out.write("piped")
        assert reading.read() == "piped"


def test_an_unwritable_place_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot write .*out.txt"), text_output(tmp_path / "no/out.txt", []):
        pass


def test_a_csv_file_tells_excel_its_encoding(tmp_path):
    with text_output(tmp_path / "tags.csv", []) as out:
        out.write("é")
    assert (tmp_path / "tags.csv").read_bytes() == "\ufeffé".encode()
