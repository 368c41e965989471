"""What a release stored opens whole in every later one. These tests stay for good."""

import json
import shutil
import tarfile
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from frozen_release import FOLDER, TAGS, graphs, put_graph, unpack_model
from neo4j_fixture import wait_until
from refusing import CAUSE, refusing
from snapshots import snapshot
from tiny_wordnet import KEY
from world import World, ok, run, senses

from graphwsd.graph import migration
from graphwsd.graph.client import Graph
from graphwsd.graph.server.server import Server

NEW = ("lettersHash", "annotationOrder", "taught")  # the properties that migrations add
KINDS = ["first load", "reload", "examples", "append", "inventory", "unload"]


@pytest.fixture(scope="module")
def old_model(tmp_path_factory):
    return unpack_model(tmp_path_factory.mktemp("frozen") / "model")


def words_of(output):
    return [word for line in output.splitlines() for word in json.loads(line)["words"]]


@pytest.mark.parametrize("frozen", TAGS["runs"], ids=lambda frozen: " ".join(frozen["options"]) or "default")
def test_the_exported_model_tags_as_it_did(old_model, frozen):
    asked = ("--text", TAGS["text"], "--format", "jsonl", "--explain", "--top", 3, *frozen["options"])
    now, then = words_of(ok("tag", "--model", old_model, *asked)), words_of(frozen["output"])
    assert [(word["spans"], word["sense"]) for word in now] == [(word["spans"], word["sense"]) for word in then]
    # Int8 products differ a little from one processor to another.
    assert [word["confidence"] for word in now] == pytest.approx([word["confidence"] for word in then], abs=0.03)
    assert [bool(word.get("evidence")) for word in now] == [bool(word.get("evidence")) for word in then]


def frozen_content(name):
    """What `snapshot` gives for a frozen graph, were it opened as it is."""

    def text(kind, own):
        return json.dumps([kind, {name: value for name, value in own.items() if name != "lemmas"}], sort_keys=True)

    nodes = [text(labels, own) for labels, own in graphs()[name]["nodes"]]
    links = (f"{nodes[a]} {text(kind, own)} {nodes[b]}" for a, kind, own, b in graphs()[name]["links"])
    return Counter(node for node in nodes if not node.startswith(('[["Graphwsd"]', '[["Staged"]'))) + Counter(links)


def assert_is_migrated_from(world, name):
    assert json.loads(ok("status", "--format", "json"))["graph"]["format"] == 2
    assert snapshot(world.graph, without=NEW) == frozen_content(name)
    lacking = """RETURN COUNT { (:Staged) }, COUNT { (s:Sentence) WHERE s.lettersHash IS NULL },
        COUNT { ()-[e:HAS_EXAMPLE]->() WHERE e.annotationOrder IS NULL AND NOT e.corpus IN ['wordnet', 'semcor'] }"""
    assert world.cypher(lacking) == [(0, 0, 0)]


def assert_corrections_hold():
    ok("train")
    found = senses(TAGS["text"])
    assert (found["crane"], found["coach"]) == (KEY["hoist"], KEY["bus"])


def test_the_graph_opens_whole_and_goes_on_working(world, old_model):
    put_graph(world, "trained")
    shutil.copytree(old_model, world.home / "model", dirs_exist_ok=True, copy_function=copy_anew)
    assert_is_migrated_from(world, "trained")
    assert json.loads(ok("status", "--format", "json"))["model"]["current"]
    assert_corrections_hold()
    table = world.file("later.csv", f"sense,sentence\n{KEY['trainer']},The coach picked up the team.\n")
    assert "overrule 1 of notes's" in run("load", "examples", table, "--name", "a later load").err
    ok("train")
    tags = "MATCH (:Lemma {form: 'coach'})-->(s)-[t:TAGGED_IN]->() RETURN s.key, t.confidence"
    assert world.cypher(tags) == [(KEY["trainer"], 1.0)]


def copy_anew(source, target):
    Path(target).unlink(missing_ok=True)  # it may be a link to another test's file
    shutil.copyfile(source, target)


@pytest.mark.parametrize("point", ["final", "halfway"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_change_that_was_under_way_is_finished(world, kind, point):
    put_graph(world, f"{kind}: {point}")
    assert_is_migrated_from(world, f"{kind}: done")


def test_a_change_that_was_only_staged_is_dropped(world):
    put_graph(world, "reload: not final")
    assert_is_migrated_from(world, "trained")


def test_a_train_that_was_under_way_is_finished(world):
    put_graph(world, "train: halfway")
    assert json.loads(ok("concordance", "heron", "--corpus", "later", "--format", "json"))[0]["word"] == "heron"
    assert_corrections_hold()


def test_a_migration_that_is_cut_short_carries_on(world, monkeypatch):
    real = migration._run
    for stop in count():
        put_graph(world, "append: halfway")
        calls = count()

        def dying(*given, stop=stop, calls=calls, **parameters):
            if next(calls) == stop:
                raise KeyboardInterrupt
            real(*given, **parameters)

        with monkeypatch.context() as patch:
            patch.setattr(migration, "_run", dying)
            if run("status").code == 0:
                break
        assert_is_migrated_from(world, "append: done")
    assert stop > 5


def test_a_failed_index_of_the_users_holds_up_no_migration(world):
    put_graph(world, "trained")
    world.cypher("CREATE (:Mine {text: $text})", text="a" * 9000)
    world.cypher("CREATE INDEX mine FOR (n:Mine) ON n.text")
    try:
        wait_until(lambda: world.cypher("SHOW INDEXES YIELD state WHERE state = 'FAILED'"))
        ok("status")
    finally:
        world.cypher("DROP INDEX mine")


def test_a_migration_that_is_refused_lets_the_user_in(world):
    put_graph(world, "trained")
    with refusing("true", ["migrate/write_orders"]):
        assert CAUSE in run("status").err
        ok("cypher", "RETURN 1", "--write")
    assert_is_migrated_from(world, "trained")


@pytest.mark.parametrize(("frozen", "name"), [("first load: stuck", "later"), ("reload: stuck", "news")])
def test_a_stuck_graph_opens_and_its_load_can_be_dropped(world, frozen, name):
    put_graph(world, frozen)
    assert "not a valid token name" in run("status").err
    assert f"left {name!r} half loaded" in run("status").err
    ok("cypher", "RETURN 1", "--write")
    ok("senses", "crane")
    ok("unload", name)
    assert_is_migrated_from(world, "trained" if name == "later" else "unload: done")


def test_a_stuck_corpus_is_left_out_until_it_is_loaded_again(world):
    put_graph(world, "reload: stuck")
    assert_corrections_hold()
    ok("load", "corpus", world.file("news.txt", "A heron flew."), "--name", "news")
    assert "half loaded" not in run("train").err
    assert world.cypher("MATCH (s:Sentence {corpus: 'news'}) RETURN s.text") == [("A heron flew.",)]


def test_the_examples_of_a_stuck_append_can_be_rescued(world):
    put_graph(world, "append: halfway")
    with refusing("EXISTS { ()-[:FOUND_IN]->(:Source {name: 'fixes'}) }"):
        assert CAUSE in run("status").err
    assert "graphwsd export fixes" in run("train").err
    exported = ok("export", "fixes")
    assert "object,hall" in exported
    ok("load", "examples", world.file("fixes.csv", exported), "--name", "fixes")
    assert_corrections_hold()


def test_a_stuck_inventory_is_mended_by_loading_it_again(world):
    put_graph(world, "inventory: halfway")
    with refusing("EXISTS { (:Sense {key: 'tablet.1'}) }"):
        assert CAUSE in run("status").err
    assert "half loaded" in run("train").err
    table = world.file("tech.csv", "lemma,pos,sense,definition\ncloud,noun,cloud.computing,remote servers\n")
    ok("load", "inventory", table, "--name", "tech", "--extends", "wordnet")
    assert_corrections_hold()
    assert world.cypher("MATCH (:Editor)-[:CHECKED]->(s)-[:IN_SYNSET]->(y) RETURN s.note, y.definition") == [
        ("first seen in 2006", "remote servers")
    ]


@pytest.mark.parametrize(
    ("dump", "wanted"),
    [
        ("graph", "trained"),
        pytest.param("staged", "reload: done", marks=pytest.mark.slow),
        pytest.param("stuck", "unload: done", marks=pytest.mark.slow),
    ],
)
def test_a_dump_restores_whole(tmp_path, monkeypatch, dump, wanted):
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path))
    try:
        ok("db", "restore", FOLDER / f"{dump}.dump")
        if dump == "stuck":
            ok("unload", "news")
        with Graph() as graph:
            assert_is_migrated_from(World(tmp_path, graph), wanted)
        assert_corrections_hold()
    finally:
        Server().stop()


def test_format_2_opens_whole(tmp_path, monkeypatch):
    folder = FOLDER.with_name("0.3.0.dev2")
    frozen = json.loads((folder / "tags.json").read_bytes())
    with tarfile.open(folder / "model.tar.xz") as archive:
        for member in archive:
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    asked = ("tag", "--input-format", "conllu", "--format", "jsonl", "--explain", "--top", 3)

    def tags(output):
        return [(word["spans"], word["sense"]) for word in words_of(output)]

    for one in frozen["runs"]:
        assert tags(ok(*asked, *one["options"], "--model", tmp_path, stdin=frozen["text"])) == tags(one["output"])
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "home"))
    try:
        ok("db", "restore", folder / "graph.dump")
        ok("train")
        sources = json.loads(ok("status", "--format", "json"))["sources"]
        assert {one["name"]: one["language"] for one in sources} == {"verbi": "it-IT", "semi": "it-IT", "letture": "it"}
        assert any(sense for _, sense in tags(ok(*asked, *frozen["runs"][-1]["options"], stdin=frozen["text"])))
    finally:
        Server().stop()
