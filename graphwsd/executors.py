"""Where tasks run: Python's process pool or Dask Distributed. Each gives a way to submit, and its number of workers."""

import logging
import multiprocessing
import os
import pickle
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from multiprocessing.connection import wait
from typing import Any

from graphwsd.errors import InputError, SetupError
from graphwsd.progress import log

Submit = Callable[[Callable[[Any], Any], Any], Any]  # takes a job and a task, and returns a future
CONNECT_SECONDS = 10


@contextmanager
def pool(count: int) -> Iterator[tuple[Submit, int]]:
    # Spawned, not forked: a fork would inherit the connection that holds the graph's write lock.
    executor: Any = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    def end_together(processes: list[Any], results: Any) -> None:
        """The pool would wait forever for the rest of a result whose worker died in sending it."""
        wait([process.sentinel for process in processes])
        for process in processes:
            process.kill()
        results.close()

    with ExitStack() as ending:
        with _interrupts_deferred():  # until every worker is sure to be ended
            executor._launch_processes()  # all now, so that the watch knows them
            processes = list(executor._processes.values())
            watch = threading.Thread(target=end_together, args=(processes, executor._result_queue._writer), daemon=True)
            watch.start()
            ending.callback(executor.shutdown)
            ending.callback(watch.join)
            ending.callback(processes[0].kill)  # first: whatever still runs, nobody wants its result
        yield executor.submit, count


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Children inherit the mask, so Ctrl-C draws no traceback from one that is still starting."""
    mask = getattr(signal, "pthread_sigmask", lambda *_: ())  # Windows has none
    heard: list[int] = []
    # Another thread may receive the signal, and Python would then run its handler here, whatever the mask.
    replaces = threading.current_thread() is threading.main_thread() and callable(signal.getsignal(signal.SIGINT))
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number)) if replaces else None
    before = mask(getattr(signal, "SIG_BLOCK", 0), [signal.SIGINT])
    try:
        yield
    finally:
        mask(getattr(signal, "SIG_SETMASK", 0), before)
        if replaces:
            signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


def _start_worker() -> None:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Submit, int]]:
    """The scheduler itself runs a lost worker's tasks again."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    except ImportError:
        raise SetupError('A scheduler needs Dask. In the checkout, run: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. Check the address.") from error

    def submit(job: Callable[[Any], Any], task: Any) -> Any:
        # Packed, or Dask would search the task's lists and tuples for keys and calls of its own.
        return client.submit(_run, pickle.dumps((job, task)), pure=False)

    chatter = logging.getLogger("distributed.client")  # it logs a traceback for each failure that it also raises
    was_disabled, chatter.disabled = chatter.disabled, True
    try:
        with client:
            if not client.nthreads():
                log.warning("The cluster at %s has no workers. Waiting for one.", address)
                client.wait_for_workers(1)
            _check_releases(client)
            yield submit, max(2, sum(client.nthreads().values()))
    except KilledWorker as error:
        raise SetupError("Dask's workers keep dying on one task. Give each of them 1 GB of memory or more.") from error
    except (CancelledError, CommClosedError) as error:
        raise SetupError(f"The Dask scheduler at {address} stopped. Start it, and run the command again.") from error
    finally:
        chatter.disabled = was_disabled


def _check_releases(client: Any) -> None:
    ours, found = version("graphwsd"), client.run(version, "graphwsd", on_error="return")
    try:
        found["the scheduler"] = client.run_on_scheduler(version, "graphwsd")
    except ImportError as error:
        found["the scheduler"] = error
    for where, theirs in found.items():
        if theirs != ours and not isinstance(theirs, OSError):  # a worker that has just died
            has = f"graphwsd {theirs}" if isinstance(theirs, str) else "no graphwsd"
            raise SetupError(f"Dask has {has} at {where}. Install graphwsd {ours} on the whole cluster.")


def _run(packed: bytes) -> Any:
    job, task = pickle.loads(packed)
    try:
        return job(task)
    except SetupError as error:
        raise SetupError(f"On the worker at {socket.gethostname()}: {error}") from None
