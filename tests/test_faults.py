"""After any fault the last good state is whole, nobody sees half a change, and a rerun finishes the job."""

import errno
import json
import os
import random
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import holding
import psutil
import pytest
from holding import held, steps_of
from neo4j.exceptions import DriverError, Neo4jError
from neo4j_fixture import kill, values
from processes import finished, prose, shell, started
from snapshots import snapshot
from tiny_wordnet import KEY, write_semcor, write_wordnet
from world import World, fresh_world, ok, run

from graphwsd import Tagger
from graphwsd.graph.client import Graph
from graphwsd.graph.server.server import Server
from graphwsd.graph.server.torn_logs import whole_transactions

resource = pytest.importorskip("resource", reason="these faults are made with POSIX's means")

TEXT = "The crane lifted a beam by the bank."
TAG = ("tag", "--text", TEXT, "--format", "jsonl", "--top", 2)
SENSES = "lemma,pos,sense,definition,hypernym\nuccello,n,bird,a bird,\ngru,n,wader,a wading bird,bird\n"


def conllu(*clauses):
    """Parsed sentences of three words, which spare each killed process the parser. An object may have a sense."""
    lines = []
    for subject, verb, thing, *label in map(str.split, clauses):
        misc = f"Sense={KEY[label[0]]}" if label else "_"
        words = [(subject, "NOUN", 2, "nsubj", "_"), (verb, "VERB", 0, "root", "_"), (thing, "NOUN", 2, "obj", misc)]
        lines += [f"{n}\t{w}\t{w}\t{pos}\t_\t_\t{to}\t{rel}\t_\t{m}" for n, (w, pos, to, rel, m) in enumerate(words, 1)]
        lines.append("")
    return "\n".join(lines) + "\n"


def write_inputs(world, monkeypatch):
    world.file("old.conllu", conllu("baker drink beer", "baker drink wine", "coach paint crane hoist"))
    world.file("new.conllu", conllu("baker catch bass seabass", "heron catch trout", "dog catch crane wader"))
    world.file("old.csv", SENSES + "gru,n,hoist,a machine that lifts,\n")
    world.file("new.csv", SENSES + "airone,n,heron,a heron,bird\n")
    monkeypatch.chdir(world.folder)
    return world


@pytest.fixture
def loaded(world, monkeypatch):
    return write_inputs(world.load_defaults(), monkeypatch)


@pytest.fixture
def trained(loaded):
    ok("train")
    return loaded


def load(kind, file, *options):
    return ("load", kind, file, "--name", "mine", *options)


OLD, NEW, UNLOAD = load("corpus", "old.conllu"), load("corpus", "new.conllu"), ("unload", "mine")
CHANGES = {  # what makes the state before, and the change
    "first load": (UNLOAD, NEW),
    "text_output load": (OLD, NEW),
    "appending load": (load("examples", "old.conllu"), load("examples", "new.conllu", "--append")),
    "inventory": (load("inventory", "old.csv", "--language", "it"), load("inventory", "new.csv", "--language", "it")),
    "unload": (load("examples", "old.conllu"), UNLOAD),
}


def seeded(steps, *prefixes):
    """For each prefix, one of the steps whose names start with it."""
    choose = random.Random(len(steps)).choice
    return [choose([at for at, name in enumerate(steps) if name.startswith(prefix)]) for prefix in prefixes]


def killed(step, *arguments):
    with held(step, *arguments) as process:
        process.kill()


def fingerprint():
    model = json.loads(ok("status", "--format", "json"))["model"]
    assert model["current"]
    return model["fingerprint"]


def litter(world):
    return world.cypher("MATCH (staged:Staged) RETURN staged.name") + list(world.home.glob("model/*.part"))


def failure(result):
    """The message of a command that failed as it should."""
    assert result.code == 1 and "Traceback" not in result.err, result.err
    return result.err[result.err.index("error: ") :]


@pytest.mark.slow
@pytest.mark.parametrize("kind", CHANGES)
def test_a_killed_change_happens_whole_or_not_at_all_and_a_rerun_finishes_it(loaded, kind):
    prepare, change = CHANGES[kind]
    run(*prepare)
    before, steps, after = snapshot(loaded.graph), steps_of(*change), snapshot(loaded.graph)
    commit = steps.index("journal/commit")
    applying = [commit + at for at in seeded(steps[commit:], "journal/next", ("journal/done", "journal/removed"))]
    for step in [*seeded(steps, "journal/stage"), commit, commit + 1, *applying]:
        ok(*prepare)
        assert snapshot(loaded.graph) == before != after
        killed(step, *change)
        if step != commit + 1:  # there the rerun itself finds the wreck
            assert snapshot(loaded.graph) == (before if step <= commit else after), steps[step]
        rerun = run(*change)
        assert rerun.code == 0 or (step > commit and re.search("Nothing named|were the last added", rerun.err))
        assert snapshot(loaded.graph) == after, steps[step]
        assert not litter(loaded)


@pytest.mark.slow
def test_a_killed_undo_is_finished_by_the_next_command(loaded):
    ok(*OLD)
    before = snapshot(loaded.graph)
    loaded.cypher("CREATE CONSTRAINT ours FOR (s:Sentence) REQUIRE (s.corpus, s.text) IS UNIQUE")
    twice = load("corpus", loaded.file("twice.conllu", conllu("baker catch bass") * 2))
    try:
        steps = shell(-1, *twice, command=[sys.executable, holding.__file__]).out.splitlines()
        for step in seeded(steps, "journal/refuse", "journal/discard", "journal/restore_links", "journal/next_undo"):
            killed(step, *twice)
            assert snapshot(loaded.graph) == before, steps[step]
            ok("cypher", "RETURN 1", "--write")
            assert not litter(loaded)
    finally:
        loaded.cypher("DROP CONSTRAINT ours")


@pytest.mark.slow
def test_a_killed_load_leaves_the_model_of_an_uninterrupted_one(trained):
    commit = steps_of(*NEW).index("journal/commit")
    ok("train")
    wanted = fingerprint()
    ok(*UNLOAD)
    ok("train")
    killed(commit + 5, *NEW)
    assert "graphwsd train" in run(*TAG).err
    ok("train")
    assert fingerprint() == wanted


@pytest.mark.slow
def test_a_killed_train_leaves_the_last_model_and_a_rerun_gives_the_uninterrupted_one(trained):
    old_tags = ok(*TAG)
    kept = shutil.copytree(trained.home, trained.folder / "kept", copy_function=os.link)  # its files never change

    def change():
        ok(*load("examples", "new.conllu"))
        ok("load", "corpus", "old.conllu", "--name", "news")

    change()
    steps = steps_of("train")
    wanted, new_tags = (snapshot(trained.graph), fingerprint()), ok(*TAG)
    switch = next(at for at, name in enumerate(steps) if name.startswith("os.rename .model.json"))
    for step in [*seeded(steps[:switch], "journal/stage", "journal/done", "os.rename"), switch, switch + 1]:
        for command in (UNLOAD, ("unload", "news"), ("train",)):
            ok(*command)
        shutil.rmtree(trained.home)
        shutil.copytree(kept, trained.home, copy_function=os.link)
        change()
        killed(step, "train")
        code, out, err = run(*TAG)
        assert (code, out) == (0, old_tags if step <= switch else new_tags) and old_tags != new_tags
        assert ("graphwsd train" in err) == (step <= switch)
        ok("train")
        assert (snapshot(trained.graph), fingerprint()) == wanted, steps[step]
        assert not litter(trained) and "graphwsd train" not in run(*TAG).err


@pytest.mark.slow
def test_a_killed_setup_is_finished_by_the_next(neo4j_address, tmp_path, monkeypatch):
    monkeypatch.setenv("TINY_CORPORA", str(tmp_path))
    write_wordnet(tmp_path / "wordnet")
    write_semcor(tmp_path / "semcor")

    @contextmanager
    def blank(name):
        with fresh_world(neo4j_address, tmp_path / str(name)) as world:
            world.cypher("MATCH (n) DETACH DELETE n")
            yield world

    with blank("whole") as world:
        steps, wanted = steps_of("setup"), (snapshot(world.graph), fingerprint())
    with fresh_world(neo4j_address, tmp_path / "by hand") as world:
        world.load_defaults()
        ok("train")
        assert fingerprint() == wanted[1]
    between_loads = steps.index("journal/stage", steps.index("journal/commit"))
    for step in [*seeded(steps, "schema/unique", "journal/stage", "journal/done", "os.rename"), between_loads]:
        with blank(step) as world:
            killed(step, "setup")
            assert "graphwsd setup" in failure(run(*TAG))
            steps_of("setup")
            assert (snapshot(world.graph), fingerprint()) == wanted, steps[step]
            assert not litter(world)


@pytest.mark.slow
@pytest.mark.parametrize("first_ends", ["well", "killed"])
def test_a_second_writer_waits_for_the_first(loaded, first_ends):
    second = ("load", "examples", "old.conllu", "--name", "theirs")
    ok(*second)
    alone, commit = snapshot(loaded.graph), steps_of(*NEW).index("journal/commit")
    both = snapshot(loaded.graph)
    ok(*UNLOAD)
    ok("unload", "theirs")
    with held(commit, *NEW) as first, started(*second) as waiting:
        assert "Waiting for another command" in waiting.stderr.readline()
        if first_ends == "killed":
            first.kill()
        assert (finished(first).code == 0, finished(waiting).code) == (first_ends == "well", 0)
    assert snapshot(loaded.graph) == (both if first_ends == "well" else alone)
    assert not litter(loaded)


COUNTS = (
    "cypher",
    "RETURN COUNT { (:Sentence) } AS sentences, COUNT { ()-[:FILLS]->() } AS fills, COUNT { (:Lemma) } AS lemmas",
    "--format",
    "json",
)


@pytest.mark.slow
def test_tagging_and_queries_go_on_during_a_load_and_a_train(trained):
    ok(*OLD)
    steps, after = steps_of(*NEW), ok(*COUNTS)
    commit, tags = steps.index("journal/commit"), ok(*TAG)
    for step in (commit, commit + seeded(steps[commit:], "journal/next")[0]):
        ok(*OLD)
        before = ok(*COUNTS)
        with held(step, *NEW) as process:
            assert (ok(*TAG), ok(*COUNTS)) == (tags, before if step == commit else after) and before != after
            assert finished(process).code == 0
    ok("load", "examples", "new.conllu", "--name", "taught")
    counts, tagger = ok(*COUNTS), Tagger()
    words = tagger.tag(TEXT).words
    with started("train") as process:
        seen = set()
        while process.poll() is None:
            seen.add((ok(*TAG), ok(*COUNTS)))
        assert finished(process).code == 0
    assert seen <= {(tags, counts), (ok(*TAG), counts)} and tags != ok(*TAG)
    for name in ("taught", "semcor"):  # after these, the first model's own files are gone
        ok("unload", name)
        ok("train")
    assert tagger.tag(TEXT).words == words


@pytest.mark.slow
def test_a_reader_that_races_loads_sees_only_whole_ones(loaded):
    whole = [ok(*change) + ok(*COUNTS) for change in (OLD, NEW)]
    with ThreadPoolExecutor(1) as thread:
        loading, seen = thread.submit(lambda: [shell(*change).code for change in (OLD, NEW) * 3]), set()
        while not loading.done():
            seen.add(ok(*COUNTS))
    assert (loading.result(), seen) == ([0] * 6, set(whole))


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("lexicon_arrays-*", lambda data: data[: len(data) // 2], "is missing or damaged"),
        ("counts-*", lambda data: data[:-1], "is missing or damaged"),
        ("counts-*", lambda data: b"", "is missing or damaged"),
        ("model.json", lambda data: data[:100], "is damaged"),
        ("model.json", lambda data: b'{"format": 1}', "is damaged"),
        ("model.json", lambda data: data.replace(b'"format": 2', b'"format": 99'), "has format 99"),
    ],
)
def test_a_damaged_or_foreign_model_is_recognised(tiny_model, tmp_path, file, damage, message):
    model = shutil.copytree(tiny_model, tmp_path / "model", copy_function=os.link)
    spoil(model, file, damage)
    said = failure(run(*TAG, "--model", model))
    assert message in said and "graphwsd train" in said and said.count("\n") == 1


def spoil(folder, pattern, damage):
    for path in list(folder.glob(pattern)):
        data = path.read_bytes()
        path.unlink()  # it may be a link to another test's file
        path.write_bytes(damage(data))


@pytest.mark.slow
def test_train_mends_a_model_that_is_cut_short_or_of_another_format(trained):
    wanted = fingerprint(), ok(*TAG)
    for files, damage in (("*.safetensors", lambda data: data[:-9]), ("model.json", lambda _: b'{"format": 99}')):
        spoil(trained.home / "model", files, damage)
        assert "graphwsd train" in failure(shell(*TAG))
        ok("train")
        assert (fingerprint(), shell(*TAG).out) == wanted


def test_a_graph_of_another_format_is_recognised_and_left_alone(world, monkeypatch):
    write_inputs(world, monkeypatch)
    world.cypher("MATCH (state:Graphwsd {part: 'state'}) SET state.schema = 99")
    for command in (["status"], ["train"], ["setup"], NEW, UNLOAD, COUNTS):
        assert "has format 99" in failure(run(*command))
    assert world.cypher("MATCH (n) RETURN DISTINCT labels(n)") == [(["Graphwsd"],)]


class Disk:
    """A small file system of its own where one may be mounted. Elsewhere, a limit on the size of files."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        mount = [shutil.which("mount") or "false", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder]
        self.mounted = subprocess.run(mount, capture_output=True).returncode == 0

    @contextmanager
    def full(self, pid):
        """For this process, which is running."""
        ballast, limit = self.folder / "ballast", resource.getrlimit(resource.RLIMIT_FSIZE)
        if self.mounted:
            with pytest.raises(OSError) as refused, ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(1 << 20))
            assert refused.value.errno == errno.ENOSPC
        else:
            psutil.Process(pid).rlimit(resource.RLIMIT_FSIZE, (64, limit[1]))
        yield
        ballast.unlink(missing_ok=True)
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).rlimit(resource.RLIMIT_FSIZE, limit)


@pytest.fixture
def disk(tmp_path):
    disk = Disk(tmp_path / "disk")
    yield disk
    if disk.mounted:
        subprocess.run(["umount", "--lazy", disk.folder], check=True)


@pytest.mark.slow
def test_a_full_disk_under_train_leaves_the_last_model(trained, disk, monkeypatch):
    small = World(disk.folder, trained.graph)
    shutil.copytree(trained.home, small.home)
    tags = ok(*TAG)
    ok(*load("examples", "new.conllu"))
    ok("train")
    wanted = fingerprint()
    monkeypatch.setenv("GRAPHWSD_HOME", str(small.home))
    with held(0, "train") as process, disk.full(process.pid):
        assert str(small.home) in failure(finished(process))
        assert ok(*TAG) == tags and not litter(small)
    ok("train")
    assert fingerprint() == wanted


@pytest.mark.slow
def test_a_full_disk_under_tag_leaves_the_last_output(tiny_model, disk):
    out = disk.folder / "out.jsonl"
    out.write_text("the last output")
    with started("tag", "--model", tiny_model, "-o", out) as process, disk.full(process.pid):
        assert f"Cannot write {out}" in failure(finished(process, prose(500)))
    assert [(path, path.read_text()) for path in disk.folder.iterdir()] == [(out, "the last output")]


@pytest.mark.slow
def test_a_full_disk_under_an_export_leaves_the_last_export(trained, disk):
    ok("model", "export", disk.folder / "model")
    tags = ok(*TAG)
    ok(*load("examples", "new.conllu"))
    ok("train")
    with held(0, "model", "export", disk.folder / "model") as process, disk.full(process.pid):
        assert f"Cannot write to {disk.folder}" in failure(finished(process))
    assert ok(*TAG, "--model", disk.folder / "model") == tags
    ok("model", "export", disk.folder / "model")
    assert ok(*TAG, "--model", disk.folder / "model") == ok(*TAG) != tags


@pytest.fixture
def private(disk, monkeypatch):
    """A home with a server of its own, which a test may ruin."""
    world = write_inputs(World(disk.folder, None), monkeypatch)
    monkeypatch.setenv("GRAPHWSD_HOME", str(world.home))
    yield world
    Server(world.home).stop()


def private_snapshot():
    with Graph() as graph:
        return snapshot(graph)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["killed", "out of space"])
def test_a_server_that_fails_under_a_load_loses_nothing(private, disk, fault):
    private.file("new.conllu", conllu(*(f"baker catch fish{number}" for number in range(500))))
    ok(*OLD)
    before, steps, after = private_snapshot(), steps_of(*NEW), private_snapshot()
    commit = steps.index("journal/commit")
    for step in (steps.index("journal/stage") + 2, steps.index("text/write_sentences")):
        ok(*OLD)
        with held(step, *NEW) as process:
            if fault == "killed":
                kill(Server())
                said = failure(finished(process))
            else:
                with disk.full(Server().pid):
                    said = failure(finished(process))
        assert "the command again" in said and said.count("\n") <= 2
        if "graphwsd db stop" in said:
            ok("db", "stop")
        assert private_snapshot() == (before if step < commit else after)
        ok(*NEW)
        assert private_snapshot() == after


NOTES = "UNWIND range(1, %d) AS n CREATE (:Note {text: 'a text that is long enough to need a record of its own ' + n})"


@pytest.mark.slow
@pytest.mark.parametrize("size", [30, 30_000])
def test_a_disk_that_is_still_full_at_a_restart_loses_no_confirmed_write(private, disk, monkeypatch, size):
    server = Server()
    ok(*OLD)
    values(server.address, NOTES % 50_000)  # in the log, and not yet in the store's files
    wanted = private_snapshot()
    with disk.full(server.pid):
        with pytest.raises((Neo4jError, DriverError)):
            values(server.address, NOTES % size)
        kill(server)
        if disk.mounted:
            assert "disk is full" in failure(run("status"))
            ballast = disk.folder / "ballast"
            os.truncate(ballast, ballast.stat().st_size - 2_000_000)  # room to begin the replay, and not to end it
            with monkeypatch.context() as patch:
                patch.setattr("graphwsd.graph.server.store.ROOM", 0)
                assert "disk is full" in failure(run("status"))
    assert private_snapshot() == wanted


@pytest.mark.slow
def test_a_torn_end_is_cut_only_with_room_and_other_damage_never(private, monkeypatch):
    server = Server()
    log = server.store.data / "transactions" / "neo4j" / "neostore.transaction.db.0"
    ok(*OLD)
    ends = []
    for _ in range(3):
        values(server.address, NOTES % 500)
        ends.append(log.stat().st_size)
    wanted = private_snapshot()
    kill(server)
    whole = log.read_bytes()
    assert [whole_transactions(whole[:end]) for end in (ends[2], ends[2] - 1, ends[1] + 1)] == [ends[2], *ends[1:2] * 2]

    log.write_bytes(damaged := whole[: ends[0]] + b"\xf5" * 64 + whole[ends[0] + 64 :])
    assert "restore a backup" in failure(run("status"))
    assert log.read_bytes() == damaged

    part = whole[ends[1] : ends[1] + 4096]
    log.write_bytes(torn := whole + part * 2)  # Neo4j writes the same part again as it stops
    checkpoints = log.with_name("checkpoint.0")
    checkpoints.write_bytes(checkpoints.read_bytes() + checkpoints.read_bytes()[128:278] * 2)
    with monkeypatch.context() as patch:
        patch.setattr(
            "graphwsd.graph.server.store.Store.has_room", lambda self, besides=0: not besides
        )  # only to start
        failure(run("status"))
    assert log.read_bytes() == torn
    assert "torn end" in run("status").err
    assert private_snapshot() == wanted
    assert part * 2 in [file.read_bytes() for file in server.folder.glob("logs/torn-*")]
    assert "fail_on_corrupted" not in server.store.settings_file.read_text()


@pytest.mark.slow
def test_a_dump_restores_the_graph_and_its_model_and_a_cut_one_changes_nothing(private, tmp_path):
    dump, cut = tmp_path / "graph.dump", tmp_path / "cut.dump"
    ok("load", "wordnet", write_wordnet(tmp_path / "wordnet"))
    commit = steps_of(*load("examples", "old.conllu")).index("journal/commit")
    ok("train")
    wanted = private_snapshot(), fingerprint()
    ok(*UNLOAD)
    killed(commit + 1, *load("examples", "old.conllu"))  # the dump holds a change that is yet to be applied
    ok("db", "dump", dump)
    ok(*load("examples", "new.conllu"))
    later = private_snapshot()
    cut.write_bytes(dump.read_bytes()[: dump.stat().st_size // 2])
    assert "The graph is unchanged" in failure(run("db", "restore", cut))
    assert private_snapshot() == later
    ok("db", "restore", dump)
    assert "graphwsd train" in run(*TAG).err
    ok("train")
    assert (private_snapshot(), fingerprint()) == wanted
    ok("db", "dump", dump)
    ok("db", "restore", dump)  # at the model's own revision, which another graph could have too
    assert not json.loads(ok("status", "--format", "json"))["model"]["current"]
