"""Whatever makes Neo4j refuse a change, the graph is as it was, the cause is named, and every command works."""

import json
import random
from itertools import count

import pytest
from neo4j import ServerInfo
from neo4j.exceptions import ServiceUnavailable
from refusing import CAUSE, refusing, use_small_batches
from snapshots import snapshot
from tiny_wordnet import KEY, write_wordnet
from world import ok, run

from graphwsd.graph import journal
from graphwsd.graph.queries import names_in

SENSES = "lemma,pos,sense,definition,hypernym\ncrane,n,crane.paper,a folded bird,bird.n.01\n"
TEXT = "The baker lit a cigar. A crane caught a trout by the bank. We drink beer and wine. He gave up the hot dog."
EXAMPLES = f"sense,sentence,relation,noun\n{KEY['ignite']},The baker lit a cigar.,,\n{KEY['brighten']},,object,hall\n"
# One property of each kind that Neo4j has.
OWN = """{day: date('2001-02-03'), zoned: datetime('2001-07-03T04:05:06.000000007[Europe/Rome]'),
  span: duration('P1M2DT3.5S'), whole: 1.0,
  moments: [datetime('2001-02-03T04:05:06-03:30')], local: localdatetime('0999-02-03T04:05'), time: time('04:05+01:00'),
  clock: localtime('04:05:06'), flat: point({x: 1, y: 2}), earth: point({longitude: 1, latitude: 2, height: 3}),
  odd: [0.0 / 0.0, -1 / 0.0, 0.1], none: [], yes: [true], bytes: $bytes}"""


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def with_examples(stem, name):
    return "load", "inventory", f"{stem}.csv", "--name", name, "--extends", "wordnet", "--examples", f"{stem} uses.csv"


@pytest.fixture
def used(world, monkeypatch):
    """A trained graph with some of everything, on all of which the user has written."""
    world.load_defaults()
    monkeypatch.chdir(world.folder)
    write_wordnet(world.folder / "smaller", without=["goose"])
    for name, text in {
        "old.jsonl": jsonl({"text": TEXT, "url": "a"}, {"text": "She wore a smart watch and a crane.", "url": "b"}),
        "new.jsonl": jsonl({"text": "Herons eat salmon. The coach painted a room.", "url": "a"}),
        "old senses.csv": SENSES + "smart watch,n,watch.1,a watch that runs programs,computer.n.01\n",
        "new senses.csv": SENSES.replace("folded", "paper") + "kite,n,kite.1,a bird of prey,bird.n.01\n",
        "old.csv": EXAMPLES,
        "kit.csv": "lemma,pos,sense,definition,hypernym\ndrone,n,drone.1,a small aircraft,machine.n.01\n",
        "kit uses.csv": f"sense,sentence\ndrone.1,A drone flew by.\n{KEY['wader']},A crane ate a fish.\n",
        "new kit.csv": "lemma,pos,sense,definition,hypernym\nrobot,n,robot.1,a machine that works,machine.n.01\n",
        "new kit uses.csv": "sense,sentence\nrobot.1,A robot painted the hall.\n",
        "new.csv": f"sense,sentence\n{KEY['brighten']},The baker lit a cigar.\n{KEY['ignite']},A baker lit the lamp.\n",
    }.items():
        world.file(name, text)
    ok("load", "inventory", "old senses.csv", "--name", "added", "--extends", "wordnet")
    ok(*with_examples("kit", "kit"))
    ok("load", "examples", "old.csv", "--name", "uses")
    ok("load", "corpus", "old.jsonl", "--name", "text")
    ok("train")
    world.cypher(f"MATCH (n) WHERE NOT n:Graphwsd AND NOT n:Trained SET n:Seen, n += {OWN}", bytes=b"\0\xff")
    world.cypher("MATCH ()-[link]->() SET link.checked = date('2001-02-03')")
    return world


def state(world):
    assert world.cypher("MATCH (n:Staged) RETURN n") == []
    return snapshot(world.graph), ok("status", "--format", "json")


def refused(*command):
    result = run(*command)
    assert result.code == 1 and "so nothing was changed" in result.err, result.err
    return result.err


RELOAD = ("load", "corpus", "new.jsonl", "--name", "text")
APPEND = ("load", "examples", "new.csv", "--name", "uses", "--append")
CHANGES = {
    "load a corpus": ("load", "corpus", "new.jsonl", "--name", "more"),
    "load examples": ("load", "examples", "new.csv", "--name", "more"),
    "load a lexicon": ("load", "inventory", "own.csv", "--name", "more", "--language", "it"),
    "load senses with examples": with_examples("new kit", "modern"),
    "reload senses with examples": with_examples("new kit", "kit"),
    "reload a corpus": RELOAD,
    "reload examples": ("load", "examples", "new.csv", "--name", "uses"),
    "reload senses": ("load", "inventory", "new senses.csv", "--name", "added", "--extends", "wordnet"),
    "reload wordnet": ("load", "wordnet", "smaller"),
    "append": APPEND,
    "take back": ("unload", "uses", "--last", 1),
    "unload a corpus": ("unload", "text"),
    "unload examples": ("unload", "uses"),
    "unload senses": ("unload", "added"),
    "unload senses with examples": ("unload", "kit"),
}


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[pytest.mark.slow] * (kind != "reload a corpus")) for kind in CHANGES]
)
def test_a_refusal_at_any_batch_leaves_the_graph_as_it_was(used, monkeypatch, kind):
    used.file("own.csv", "lemma,pos,sense,hypernym\nuccello,n,bird,\ngru,n,wader,bird\n")
    use_small_batches(monkeypatch)
    before = state(used)
    for step in count():
        with refusing(f"at.step = {step}"):
            result = run(*CHANGES[kind])
        if result.code == 0:
            break
        assert "so nothing was changed" in result.err and CAUSE in result.err, result.err
        assert state(used) == before, step
    assert step > 5 and state(used) != before


@pytest.mark.parametrize("step", [0, 6])
def test_a_refusal_to_stage_leaves_the_graph_as_it_was(used, step):
    """As when the server caps the number of nodes."""
    before = state(used)
    with refusing(f"$step = {step}", ["journal/stage"]):
        assert CAUSE in refused(*RELOAD)
    assert state(used) == before


@pytest.mark.slow
@pytest.mark.parametrize("change", [RELOAD, APPEND], ids=["tag", "retag"])
def test_after_a_refusal_at_any_batch_of_train_every_command_works(used, change):
    ok(*change)
    tags, refusals = ok("tag", "--text", TEXT), 0
    while True:  # each of train's changes in turn, since one that went through is not made again
        revision, before = used.graph.revision(), snapshot(used.graph)
        for step in count():
            with refusing(f"at.step = {step} OR at.revision > {revision + 1}"):
                result = run("train")
            if used.graph.revision() > revision:
                break
            refusals += 1
            assert CAUSE in result.err and snapshot(used.graph) == before, step
            assert ok("tag", "--text", TEXT) == tags
            for command in (["status"], ["senses", "crane"], ["export", "uses"], ["cypher", "RETURN 1", "--write"]):
                ok(*command)
        if result.code == 0:
            break
    assert refusals > 3 and json.loads(ok("status", "--format", "json"))["model"]["current"]
    ok("unload", "text")


@pytest.mark.parametrize(
    ("rule", "records", "cause"),
    [
        ("CONSTRAINT mine FOR (d:Document) REQUIRE d.url IS UNIQUE", [{"text": "Hi.", "url": "z"}] * 2, "`url` = 'z'"),
        ("INDEX mine FOR (s:Sentence) ON s.text", [{"text": "Hi " + "a" * 9000}], "too large to index"),
    ],
    ids=["constraint", "index"],
)
def test_the_users_own_rule_is_named(used, rule, records, cause):
    before = state(used)
    used.cypher(f"CREATE {rule}")
    try:
        used.cypher("CALL db.awaitIndexes()")
        said = refused("load", "corpus", used.file("bad.jsonl", jsonl(*records)), "--name", "text")
        assert cause in said and "drop the constraint or index" in said and len(said) < 1000
        assert state(used) == before
        ok(*RELOAD)  # its url is one that the old text has too
    finally:
        used.cypher(f"DROP {rule.split()[0]} mine")


@pytest.mark.slow
def test_batches_are_bounded_in_bytes(world):
    noise = random.Random(0).randbytes(100_000).hex()
    file = world.file("big.jsonl", jsonl(*({"text": "Hi.", "page": f"{n}{noise}"} for n in range(1000))))
    for _ in range(2):
        ok("load", "corpus", file, "--name", "big")
    assert world.cypher("MATCH (d:Document) RETURN count(d), min(size(d.page))") == [(1000, 200_001)]
    ok("unload", "big")
    assert world.cypher("MATCH (n) WHERE NOT n:Graphwsd RETURN count(n)") == [(0,)]


def test_a_relationship_that_only_looks_like_ours_is_not_lost(used):
    used.cypher("MATCH (s:Sentence {corpus: 'text', number: 1}) CREATE (:Mine)-[:IN_DOCUMENT]->(s)")
    used.cypher("MATCH (s:Sentence {corpus: 'uses'}) CREATE (:Mine)-[:QUOTES]->(s)")
    before = state(used)
    assert "orphan your IN_DOCUMENT relationship" in refused(*RELOAD)
    assert "orphan a relationship of yours" in refused("unload", "uses", "--last", 1)
    assert state(used) == before


def test_an_undo_that_is_refused_too_lets_the_user_in_and_is_finished_later(used):
    before = state(used)
    with refusing("at.step = 9 OR at.undos = 3 AND at.refusal IS NOT NULL", ["journal/done", "journal/next_undo"]):
        assert "refuses to undo" in run(*RELOAD).err
        assert run("senses", "crane").code == 1  # it would see half a change
        ok("cypher", "CREATE (n:Mine) DELETE n", "--write")
    assert "was undone" in run("status").err
    assert state(used)[0] == before[0]


def test_a_batch_that_keeps_killing_the_server_is_given_up(used, monkeypatch):
    before, real = snapshot(used.graph), journal.query

    def fatal(name):
        if name == "text/write_sentences" and begun():
            raise ServiceUnavailable("gone")
        return real(name)

    def begun():
        return used.cypher("MATCH (s:Graphwsd {part: 'state'}) RETURN s.step < s.steps") == [(True,)]

    monkeypatch.setattr(journal, "query", fatal)
    monkeypatch.setattr("neo4j.exceptions.ServiceUnavailable.is_retryable", lambda self: False)
    assert [run(*command).code for command in (RELOAD, ["status"])] == [1, 1]
    third = run("status")
    assert (third.code, "stopped twice at one batch" in third.err) == (0, True)
    assert snapshot(used.graph) == before


def test_a_server_that_is_too_old_is_named_before_anything_changes(used, monkeypatch):
    before = state(used)
    with monkeypatch.context() as patch:
        patch.setattr(ServerInfo, "agent", "Neo4j/5.20.0")
        assert "is Neo4j 5.20.0, and graphwsd needs 5.26" in run(*RELOAD).err
    for agent in ("Neo4j/5.27-aura", "Neo4j/2026.08.1"):
        monkeypatch.setattr(ServerInfo, "agent", agent)
        assert state(used) == before


def test_a_change_that_was_planned_on_another_graph_is_refused(used):
    """As when the lock's connection dropped, and another writer got in."""
    with used.graph.session(write=True) as session:
        late = journal.Change(session, "an earlier generation")
        with pytest.raises(journal.DatabaseError, match="lock was lost"):
            late.commit()


def test_every_write_has_its_undo():
    names = {name for folder in ("text", "lexicon", "density", "training", "sources") for name in names_in(folder)}
    undone = {name.removesuffix(".undo") for name in names if name.endswith(".undo")}
    writes = {name for name in names if any(word in journal.query(name) for word in ("CREATE", "SET ", "DELETE"))}
    assert undone == {name for name in writes if not name.endswith(".undo")}
