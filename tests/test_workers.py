import _thread
import os
import random
import shutil
import signal
import socket
from functools import partial
from itertools import count, islice
from multiprocessing.context import SpawnProcess

import psutil
import pytest
import worker_jobs as jobs
from neo4j_fixture import wait_until
from processes import finished, is_alive, prose, shell, started, workers_of
from snapshots import snapshot
from tiny_wordnet import KEY
from world import ok, run

from graphwsd import InputError, SetupError, Tagger, executors
from graphwsd.workers import AHEAD, Workers

TEXT = prose(14_000)
HALF = len(TEXT) * 2 // 3
TAG = ("tag", "-", "--format", "jsonl", "--top", 3, "--explain")
LOAD = ("load", "corpus", "-", "--name", "prose")


def test_results_keep_their_order_and_few_tasks_are_read_ahead():
    tasks = count()
    assert list(islice(Workers(2).map(jobs.square, tasks), 50)) == [number**2 for number in range(50)]
    assert next(tasks) <= 50 + 2 * AHEAD


@pytest.mark.parametrize("workers", [1, 2, None])
@pytest.mark.parametrize("where", ["job", "input"])
def test_an_error_comes_after_the_results_before_it(workers, where):
    tasks = (jobs.square(number) // number if where == "input" else number for number in [1, 2, -3, 4])
    results = Workers(workers).map(jobs.square, tasks)
    assert list(islice(results, 2)) == [1, 4]
    with pytest.raises(InputError, match="^-3 is negative.$"):
        next(results)


@pytest.mark.posix
def test_any_number_of_deaths_is_borne_while_results_still_come(tmp_path):
    assert list(Workers(2).map(partial(jobs.die_once_each, tmp_path), range(50))) == list(range(50))
    assert len(list(tmp_path.iterdir())) == 5


@pytest.mark.posix
def test_a_worker_killed_in_sending_its_result_hangs_nothing(tmp_path):
    assert list(Workers(2).map(partial(jobs.die_once_in_sending, tmp_path / "died"), range(4))) == [0, 1, 2, 3]
    assert (tmp_path / "died").exists()


@pytest.mark.posix
def test_a_task_that_kills_every_worker_is_given_up():
    with pytest.raises(SetupError, match="Workers keep dying"):
        list(Workers(2).map(jobs.die, [1]))


def test_leaving_early_does_not_wait_for_running_tasks():
    before, results = workers_of(psutil.Process()), Workers(2).map(jobs.never_end_after_the_first, range(5))
    next(results)
    results.close()
    assert workers_of(psutil.Process()) == before


@pytest.mark.parametrize("arguments", [(0,), ("2",), (1, 8786)])
def test_a_wrong_number_or_address_is_refused(arguments):
    with pytest.raises(InputError, match="Give"):
        Workers(*arguments)


def test_an_address_with_no_scheduler_is_one_line(tiny_model, monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "no such:address"):
            result = run("tag", "--text", "A dog.", "--model", tiny_model, "--scheduler", address)
            assert result == (1, "", f"error: No Dask scheduler answers at {address}. Check the address.\n")


@pytest.fixture(scope="module")
def serial(tiny_model):
    return ok(*TAG, "--model", tiny_model, "--workers", 1, stdin=TEXT)


@pytest.fixture(scope="module")
def cluster(tiny_model, tmp_path_factory):
    """A client of two worker processes, whose home holds a copy of the tiny model."""
    home = tmp_path_factory.mktemp("worker-home")
    shutil.copytree(tiny_model, home / "model")
    with local_cluster(2, env={"GRAPHWSD_HOME": str(home)}) as made, made.get_client() as client:
        yield client


def local_cluster(workers, **options):
    from distributed import LocalCluster

    places = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    return LocalCluster(n_workers=workers, threads_per_worker=1, **places, **options)


def busy_pid(client):
    pids, busy = client.run(os.getpid), []
    wait_until(lambda: busy.extend(name for name, keys in client.processing().items() if keys) or busy)
    return pids[busy[0]]


@pytest.fixture(params=["local", "dask"])
def interrupted(request):
    """Runs a command on two workers, one of which is killed before the input has ended."""

    def command(*arguments):
        client = request.getfixturevalue("cluster") if request.param == "dask" else None
        if client:
            client.wait_for_workers(2)
        options = ("--scheduler", client.scheduler.address) if client else ("--workers", 2)
        with started(*arguments, *options) as process:
            process.stdin.write(TEXT[:HALF])
            process.stdin.flush()
            if client:
                os.kill(busy_pid(client), signal.SIGKILL)
            else:
                wait_until(lambda: workers_of(process))
                workers_of(process)[0].kill()
            result = finished(process, TEXT[HALF:])
        assert result.code == 0 and "Traceback" not in result.err, result.err
        assert client or "A worker died" in result.err

    return command


@pytest.mark.slow
def test_tagging_gives_the_same_bytes_with_a_worker_killed_midway(interrupted, serial, tiny_model, tmp_path):
    interrupted(*TAG, "--model", tiny_model, "-o", tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == serial.encode()


@pytest.mark.slow
def test_loading_gives_the_same_graph_with_a_worker_killed_midway(interrupted, tiny_model, world):
    ok(*LOAD, "--workers", 1, stdin=TEXT)
    wanted = snapshot(world.graph)
    ok("unload", "prose")
    interrupted(*LOAD)
    assert snapshot(world.graph) == wanted


@pytest.mark.slow
def test_a_worker_uses_its_own_copy_of_the_model_and_is_refused_if_that_differs(cluster, tiny_model, world):
    tag = ("tag", "--text", "The crane flew.", "--format", "jsonl")
    world.load_defaults()
    shutil.rmtree(world.home / "model")
    shutil.copytree(tiny_model, world.home / "model")  # as the workers have it
    assert ok(*tag, "--scheduler", cluster.scheduler.address) == ok(*tag)
    ok("load", "examples", world.file("a.csv", f"sense,sentence\n{KEY['hoist']},A crane fell.\n"), "--name", "mine")
    ok("train")
    code, out, err = shell(*tag, "--scheduler", cluster.scheduler.address)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "On the worker at" in err and f"differs from {Tagger().fingerprint}" in err


@pytest.mark.slow
def test_a_stream_of_the_api_runs_on_a_cluster_that_lacks_the_export_s_path(cluster, tiny_model, tmp_path):
    tagger, texts = Tagger(shutil.copytree(tiny_model, tmp_path / "here"), top=2), prose(5000).split("\n")
    wanted = list(tagger.tag_many(texts))
    shutil.rmtree(tmp_path / "here")
    assert list(tagger.tag_many(texts, scheduler=cluster.scheduler.address)) == wanted


@pytest.mark.slow
def test_a_cluster_with_another_release_is_refused(cluster, monkeypatch):
    here = os.getpid()
    monkeypatch.setattr(executors, "version", lambda _: "2.0" if os.getpid() == here else "1.0")
    with pytest.raises(SetupError, match="has graphwsd 1.0 at .* Install graphwsd 2.0"):
        list(Workers(scheduler=cluster.scheduler.address).map(abs, [1]))


@pytest.mark.slow
@pytest.mark.parametrize("where", ["local", "dask"])
def test_bad_input_that_a_worker_finds_is_reported_as_with_no_workers(where, request, tiny_model, tmp_path):
    file = tmp_path / "bad.conllu"
    file.write_text("1\tbank\tbank\tNOUN\t_\t_\t9\troot\t_\t_\n\n")
    alone = run("tag", file, "--model", tiny_model)
    spread = ["--workers", 2]
    if where == "dask":
        spread = ["--scheduler", request.getfixturevalue("cluster").scheduler.address]
    assert shell("tag", file, "--model", tiny_model, *spread) == alone
    assert alone.code == 1 and "bad.conllu, line 1" in alone.err


@pytest.mark.slow
def test_an_empty_cluster_is_waited_for_and_a_scheduler_that_stops_is_one_line(tiny_model, tmp_path):
    tag = (*TAG, "--model", tiny_model, "-o", tmp_path / "out", "--scheduler")
    with local_cluster(0) as made, made.get_client() as client, started(*tag, made.scheduler_address) as process:
        assert "has no workers" in process.stderr.readline()
        made.scale(1)
        client.wait_for_workers(1)
        process.stdin.write(TEXT[:HALF])
        process.stdin.flush()
        busy_pid(client)
        client.close()
        made.close()
        code, _, err = finished(process, TEXT[HALF:])
    assert (code, list(tmp_path.iterdir())) == (1, []) and "Traceback" not in err, err
    assert err.endswith("stopped. Start it, and run the command again.\n")


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["interrupt at the start", "interrupt", "closed pipe", "kill"])
def test_no_ending_is_noisy_or_leaves_a_worker(ending, tiny_model, tmp_path):
    (tmp_path / "long.txt").write_text(TEXT * 20)
    with started("tag", tmp_path / "long.txt", "--model", tiny_model, "--workers", 2) as process:
        wait_until(lambda: len(workers_of(process)) == 2)
        children = psutil.Process(process.pid).children()
        if ending != "interrupt at the start":
            process.stdout.readline()
        if ending == "closed pipe":
            process.stdout.close()
        elif ending == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
            assert len(process.stdout.read()) < len(TEXT) * 20
        code, err = process.wait(120), process.stderr.read()
    wait_until(lambda: not any(map(is_alive, children)))
    assert code == {"closed pipe": 0, "kill": -signal.SIGKILL}.get(ending, 130)
    assert ending == "kill" or not [line for line in err.splitlines() if line.strip() and "tagging" not in line]


def test_an_interrupt_while_workers_are_launched_ends_them(monkeypatch):
    start, launched = SpawnProcess.start, []

    def interrupted(process):
        start(process)
        launched.append(process)
        if len(launched) == 2:
            _thread.interrupt_main()

    monkeypatch.setattr(SpawnProcess, "start", interrupted)
    with pytest.raises(KeyboardInterrupt):
        list(Workers(2).map(abs, range(4)))
    assert len(launched) == 2
    wait_until(lambda: not any(process.is_alive() for process in launched))


def test_large_tasks_and_results_each_reach_their_own_sender():
    tasks = [bytes([number]) * random.Random(number).choice([1, 3_000_000]) for number in range(40)]
    assert list(Workers(3).map(bytes, tasks)) == tasks
