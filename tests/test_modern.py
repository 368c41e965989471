"""Senses and examples under one name, and `modern`, the extension of that kind which `setup` loads."""

import csv
import json
from collections import Counter
from dataclasses import replace

import pytest
from snapshots import snapshot
from tiny_wordnet import KEY, write_semcor, write_wordnet
from world import ok, run, senses

from graphwsd.graph.sources import MODERN, all_sources
from graphwsd.loaders import modern_english
from graphwsd.model.building import setup

SHIPPED = modern_english.FOLDER
HEADER = "lemma,pos,sense,definition,hypernym\n"
CLOUD = "cloud,noun,modern.cloud.n.1,servers that store data,computer.n.01\n"
SELFIE = "selfie,noun,modern.selfie.n.1,a photograph of oneself,artifact.n.01\n"
BACKUPS = "We keep our backups in the cloud."
USES = f"sense,sentence\nmodern.cloud.n.1,{BACKUPS}\n{KEY['cloud']},A cloud covered the moon.\n"
SELFIE_USE = "modern.selfie.n.1,She took two selfies.\n"


@pytest.fixture
def fresh(world, monkeypatch):
    """An empty graph on what passes for the private server, where `setup` finds small sources."""
    write_wordnet(world.folder / "wordnet")
    write_semcor(world.folder / "semcor")
    world.file("senses.csv", HEADER + CLOUD + SELFIE)
    world.file("examples.csv", USES + SELFIE_USE)
    private = replace(world.graph.address, private=True)
    monkeypatch.setattr("graphwsd.graph.client.address", lambda: private)
    monkeypatch.delenv("NEO4J_URI")
    monkeypatch.setattr(setup, "corpus_path", lambda name: world.folder / name)
    monkeypatch.setattr(modern_english, "FOLDER", world.folder)
    monkeypatch.chdir(world.folder)
    return world


@pytest.fixture
def existing(fresh):
    return fresh.load_defaults()


def load(name, senses="senses.csv", examples="examples.csv"):
    return "load", "inventory", senses, "--name", name, "--extends", "wordnet", "--examples", examples


def modern(world):
    return all_sources(world.graph).get(MODERN)


def tag_without_a_model(world):
    """Which runs the implicit setup."""
    (world.home / "model" / "model.json").unlink(missing_ok=True)
    ok("tag", "--text", BACKUPS)


def fingerprint():
    return json.loads(ok("status", "--format", "json"))["model"]["fingerprint"]


def test_one_name_holds_senses_and_examples_until_it_is_unloaded(existing):
    before = snapshot(existing.graph)
    ok(*load("mine"))
    source = all_sources(existing.graph)["mine"]
    assert (source.senses, source.examples, source.has_examples, source.by_user) == (2, 3, True, True)
    assert "backups" in ok("concordance", "cloud", "--corpus", "mine")
    ok("unload", "mine")
    assert snapshot(existing.graph) == before


def test_a_bad_example_loads_neither_table(existing):
    before = snapshot(existing.graph)
    existing.file("bad.csv", "sense,sentence,word\nmodern.cloud.n.2,It is in the cloud.,cloud\n")
    said = run(*load("mine", examples="bad.csv")).err
    assert "bad.csv, line 2" in said and f"cloud has:\n  {KEY['cloud']}" in said and "\n  modern.cloud.n.1" in said
    assert snapshot(existing.graph) == before


def test_a_reload_replaces_both_tables_in_place(existing):
    existing.file("fewer.csv", HEADER + CLOUD)
    existing.file("uses.csv", USES)
    ok(*load("mine", "fewer.csv", "uses.csv"))
    wanted = snapshot(existing.graph)
    ok(*load("mine"))
    existing.cypher("MATCH (s:Sense {key: 'modern.cloud.n.1'}) SET s.note = 'kept'")
    assert "has no sense 'modern.selfie.n.1'" in run(*load("mine", "fewer.csv")).err
    ok(*load("mine", "fewer.csv", "uses.csv"))
    assert existing.cypher("MATCH (s {note: 'kept'}) REMOVE s.note RETURN s.key") == [("modern.cloud.n.1",)]
    assert snapshot(existing.graph) == wanted
    ok(*load("mine", "fewer.csv")[:-2])
    assert existing.cypher("MATCH (s:Sentence {corpus: 'mine'}) RETURN s") == []
    assert "holds only senses" in run("export", "mine", "--examples").err


@pytest.mark.parametrize("name", ["mine", MODERN])
def test_both_tables_are_exported_and_load_again(existing, name):
    ok(*load(name))
    wanted = snapshot(existing.graph)
    tables = ok("export", name), ok("export", name, "--examples")
    ok("unload", name)
    existing.file("senses.csv", tables[0])
    existing.file("examples.csv", tables[1])
    ok(*load(name))
    assert snapshot(existing.graph) == wanted


def test_a_lexicon_of_its_own_comes_with_its_examples(fresh):
    fresh.file("own.csv", "lemma,pos,sense\nmouse,n,animal\nmouse,n,device\n")
    fresh.file("uses.csv", "sense,sentence\nanimal,The cat ate a mouse.\ndevice,Click the mouse twice.\n")
    ok("load", "inventory", "own.csv", "--name", "mice", "--language", "en", "--examples", "uses.csv")
    ok("train")
    assert senses("Click the mouse twice.", "--lexicon", "mice")["mouse"] == "device"
    assert "Click" in ok("concordance", "mouse", "--lexicon", "mice")


def test_only_the_users_sentences_are_corrections(existing):
    existing.file("fix.csv", f"sense,sentence\n{KEY['cloud']},{BACKUPS}\n")
    ok("load", "examples", "fix.csv", "--name", "fixes")
    assert "overrule" not in run(*load(MODERN)).err
    ok("train")
    assert senses(BACKUPS)["cloud"] == KEY["cloud"]
    assert "has 0 annotations" in run("unload", MODERN, "--last", 1).err
    ok("unload", MODERN)
    assert "overrule 1 of fixes's" in run(*load("mine")).err
    assert "overrule 1 of mine's" in run("load", "examples", "fix.csv", "--name", "fixes").err
    ok("unload", "mine", "--last", 1)
    assert all_sources(existing.graph)["mine"].examples == 2


def test_a_fresh_graph_gets_it_at_first_use_and_keeps_it_out_once_unloaded(fresh):
    assert senses("He posted a selfie.")["selfie"] == "modern.selfie.n.1"
    assert modern(fresh).is_modern and modern(fresh).has_senses and not modern(fresh).by_user
    for command in (["senses", "selfie"], ["sketch", "cloud"], ["concordance", "cloud", "--corpus", "default"]):
        assert "modern." in ok(*command, "--format", "json")
    assert not any(str(fresh.folder) in one for one in snapshot(fresh.graph))
    ok("unload", MODERN)
    tag_without_a_model(fresh)
    assert not modern(fresh)
    ok("setup")
    assert modern(fresh)


def test_an_existing_graph_gets_it_and_its_updates_only_from_an_explicit_setup(existing):
    ok("train")
    tag_without_a_model(existing)
    assert not modern(existing)
    ok("setup")
    revision = existing.graph.revision()
    ok("setup")
    assert existing.graph.revision() == revision
    existing.file("examples.csv", USES)
    tag_without_a_model(existing)
    assert modern(existing).examples == 3
    ok("setup")
    assert modern(existing).examples == 2


@pytest.mark.parametrize("stage", ["load_semcor", "load_modern"])
def test_an_interrupted_first_setup_ends_with_it(fresh, monkeypatch, stage):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(setup, stage, interrupt)
        setup.setup(fresh.graph)
    ok("senses", "selfie")
    assert list(all_sources(fresh.graph)) == [MODERN, "semcor", "wordnet"]


def test_setup_leaves_an_improved_copy_alone(existing):
    setup.load_defaults(existing.graph)
    existing.file("better.csv", USES)
    ok(*load(MODERN, examples="better.csv"))
    setup.load_defaults(existing.graph)
    assert (modern(existing).examples, modern(existing).is_modern) == (2, True)


OTHER_LOADS = {
    "corpus": ("load", "corpus", "text.txt", "--name", MODERN),
    "examples": ("load", "examples", "old.csv", "--name", MODERN),
    "extension": load(MODERN)[:-2],
    "lexicon": ("load", "inventory", "own.csv", "--name", MODERN, "--language", "en"),
}


@pytest.mark.parametrize("command", OTHER_LOADS.values(), ids=OTHER_LOADS)
def test_the_name_is_reserved_but_whoever_has_it_keeps_it(existing, monkeypatch, command):
    existing.file("text.txt", BACKUPS)
    existing.file("old.csv", f"sense,sentence\n{KEY['cloud']},{BACKUPS}\n")
    existing.file("own.csv", "lemma,pos,sense\nmouse,n,animal\n")
    assert "is reserved" in run(*command).err
    with monkeypatch.context() as patch:  # as in an earlier release
        for module in ("loading", "inventory"):
            patch.setattr(f"graphwsd.loaders.{module}.MODERN", "")
        ok(*command)
    before = snapshot(existing.graph)
    setup.load_defaults(existing.graph)
    ok(*command)
    assert snapshot(existing.graph) == before
    assert modern(existing).by_user and not modern(existing).is_modern


def test_setup_leaves_it_out_of_another_wordnet(fresh, monkeypatch):
    monkeypatch.setattr(modern_english, "FOLDER", SHIPPED)
    result = run("setup")
    assert (result.code, "needs all of WordNet 3.0" in result.err, modern(fresh)) == (0, True, None)
    assert "First use" not in run("senses", "cloud").err


def test_the_users_senses_load_before_it_or_after_it_alike(existing):
    existing.file("tech.csv", HEADER + "cloud,noun,cloud.computing,rented servers,computer.n.01\n")
    existing.file("uses.csv", f"sense,sentence\ncloud.computing,{BACKUPS}\n")
    ok(*load("tech", "tech.csv", "uses.csv"))
    ok("setup")
    wanted = fingerprint(), snapshot(existing.graph)
    ok("unload", "tech")
    ok("train")
    ok(*load("tech", "tech.csv", "uses.csv"))
    ok("train")
    assert (fingerprint(), snapshot(existing.graph)) == wanted


def shipped(name):
    with (SHIPPED / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_shipped_tables_are_whole():
    rows, examples = shipped("senses.csv"), shipped("examples.csv")
    ids, counts = {row["sense"] for row in rows}, Counter(row["sense"] for row in examples)
    assert len(rows) == len(ids) >= 600
    assert [row for row in rows if not (all(row.values()) and counts[row["sense"]] >= 4)] == []
    assert [key for key in counts if key not in ids and "%" not in key] == []
    assert [row for row in examples if not row["word"] or row["word"] not in row["sentence"]] == []
    letters = Counter("".join(filter(str.isalnum, row["sentence"].lower())) for row in examples)
    assert [sentence for sentence, count in letters.items() if count > 1] == []


@pytest.mark.slow
def test_the_shipped_tables_load_on_the_whole_wordnet(in_full_home):
    ok("setup")  # the home may have been kept from an earlier run
    [source] = [row for row in json.loads(ok("status", "--format", "json"))["sources"] if row["name"] == MODERN]
    assert (source["senses"], source["examples"]) == (len(shipped("senses.csv")), len(shipped("examples.csv")))
