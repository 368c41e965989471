"""`graphwsd tag` between other programs, and away from the home that trained its model."""

import json
import os
import shutil
import stat
from importlib.metadata import version

import pytest
from processes import finished, prose, shell, started
from tiny_wordnet import KEY
from world import ok, run, senses

from graphwsd import Tagger

TEXT = "The bank lends money. The crane."
DETAIL = ("--format", "jsonl", "--top", 3, "--explain")


def test_a_record_on_standard_input_is_answered_before_the_next_arrives(tiny_model):
    with started("tag", "--model", tiny_model, "--input-format", "jsonl", "--format", "jsonl") as process:
        for name in ("one", "two"):
            print(json.dumps({"id": name, "text": "A heron waded."}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["doc"] == name
        assert finished(process)[:2] == (0, "")


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(tiny_model, tmp_path):
    (tmp_path / "long.txt").write_text(prose(20_000))
    with started("tag", tmp_path / "long.txt", "--model", tiny_model, "--workers", 1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(120) == 0
        assert all("tagging" in line for line in process.stderr.read().splitlines() if line.strip())


def test_output_replaces_its_file_only_on_success_and_never_an_input(tiny_model, tmp_path):
    good, bad, out = (tmp_path / name for name in ("good.txt", "bad.txt", "out.jsonl"))
    good.write_text(TEXT)
    bad.write_bytes(b"caf\xe9 noir")
    ok("tag", good, "--model", tiny_model, "-o", out)
    first = out.read_text()
    assert first == ok("tag", good, "--model", tiny_model, "--format", "jsonl")
    assert "--encoding" in run("tag", good, bad, "--model", tiny_model, "-o", out).err
    assert "would replace the input" in run("tag", good, "--model", tiny_model, "-o", good).err
    assert (out.read_text(), good.read_text(), len(list(tmp_path.iterdir()))) == (first, TEXT, 3)


@pytest.mark.parametrize(
    ("ending", "format"), [("json", "jsonl"), ("conll", "conllu"), ("HTM", "html"), ("csv", "csv"), ("txt", "table")]
)
def test_the_outputs_ending_gives_its_format(tiny_model, tmp_path, ending, format):
    command = ("tag", "--text", TEXT, "--model", tiny_model)
    ok(*command, "-o", tmp_path / f"out.{ending}")
    assert (tmp_path / f"out.{ending}").read_bytes().decode("utf-8-sig") == ok(*command, "--format", format)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tag", "--text", TEXT, "-o", "tags.xlsx"], "writes only text"),
        (["export", "mine", "-o", "mine.csv.gz"], "writes only text"),
        (["tag", TEXT], "--text"),
    ],
)
def test_a_slip_on_the_command_line_is_refused_before_any_work(arguments, message):
    result = run(*arguments)
    assert (result.code, message in result.err) == (2, True)


def test_the_version_and_whole_summaries_are_shown():
    assert ok("--version") == f"graphwsd {version('graphwsd')}\n"
    assert "...\n" not in ok("--help").partition("Commands:")[2]


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


@pytest.mark.slow
def test_an_export_tags_alike_read_only_with_no_home_cache_or_java(world, tmp_path):
    world.load_defaults()
    ok("train")
    model, empty = tmp_path / "model", tmp_path / "empty"
    ok("model", "export", model)
    empty.mkdir()
    for path in listing(model):
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    before = listing(model)  # permissions don't bind root
    bare = dict.fromkeys(("HOME", "GRAPHWSD_HOME", "GRAPHWSD_CACHE", "PATH", "JAVA_HOME"), empty) | {"NEO4J_URI": ""}
    result = shell("tag", "--text", TEXT, *DETAIL, "--model", model, env=bare)
    assert result[:2] == (0, ok("tag", "--text", TEXT, *DETAIL))
    assert (listing(model), list(empty.iterdir())) == (before, [])
    assert Tagger(model).fingerprint == json.loads(ok("status", "--format", "json"))["model"]["fingerprint"]


@pytest.mark.slow
def test_the_bytes_depend_on_neither_the_hash_seed_nor_the_workers(tiny_model, tmp_path):
    (tmp_path / "a.txt").write_text("The crane.")
    (tmp_path / "b.txt").write_text(prose(6000))
    first, *others = (
        shell("tag", tmp_path, *DETAIL, "--model", tiny_model, "--workers", workers, env={"PYTHONHASHSEED": seed})[:2]
        for seed, workers in ((1, 1), (2, 1), (3, 2))
    )
    assert first[0] == 0 and others == [first, first]
    assert first[1].startswith(ok("tag", tmp_path / "a.txt", *DETAIL, "--model", tiny_model))


def test_a_model_out_of_step_still_tags_and_says_so_in_one_line(tiny_model, world, caplog):
    shutil.copytree(tiny_model, world.home / "model", copy_function=link_if_new, dirs_exist_ok=True)
    before = run("tag", "--text", TEXT)
    ok("load", "corpus", world.file("news.txt", "The heron left."), "--name", "news")
    code, out, err = run("tag", "--text", TEXT)
    assert (code, out) == before[:2] and "graphwsd train" not in before.err
    assert sum("graphwsd train" in line for line in err.splitlines()) == 1
    assert "graphwsd train" not in run("tag", "--text", TEXT, "--model", tiny_model).err
    caplog.clear()
    assert Tagger().tag(TEXT).words[0].sense == senses(TEXT, "--model", tiny_model)["bank"] == KEY["lender"]
    assert "graphwsd train" in caplog.text


def link_if_new(source, target):
    if not os.path.lexists(target):
        os.link(source, target)
