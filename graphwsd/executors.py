"""Where tasks run: local processes or Dask Distributed. Each gives a way to submit, and its number of workers."""

import logging
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from multiprocessing import resource_tracker
from queue import SimpleQueue
from typing import Any

from graphwsd.errors import GraphwsdError, InputError, SetupError
from graphwsd.progress import log

Submit = Callable[[Callable[[Any], Any], Any], Any]  # takes a job and a task, and returns a future
CONNECT_SECONDS = 10


@contextmanager
def pool(count: int) -> Iterator[tuple[Submit, int]]:
    """Each worker has a pipe of its own, so its death at any moment shows as that pipe's end.

    The pools of Python and of loky share one pipe, and wait for ever if a worker dies halfway through a result.
    """
    free: SimpleQueue[_Worker] = SimpleQueue()

    def run(job: Callable[[Any], Any], task: Any) -> Any:
        worker = free.get()
        try:
            return worker.run(job, task)
        finally:
            free.put(worker)

    with ThreadPoolExecutor(2 * count, initializer=_block_interrupts) as threads:
        started: list[Future[_Worker]] = []
        try:
            started += (threads.submit(_Worker) for _ in range(count))  # in threads, which no Ctrl-C cuts short
            for worker in started * 2:  # one task runs while the next waits in the pipe
                free.put(worker.result())
            yield lambda job, task: threads.submit(run, job, task), count
        finally:
            for worker in started:
                if not worker.exception():
                    worker.result().close()


def _block_interrupts() -> None:
    """Children inherit this thread's mask, so Ctrl-C draws no traceback from one that is still starting."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # or the first spawn would start it, which clears the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


class _Worker:
    def __init__(self) -> None:
        # Spawned, not forked: a fork would inherit the connection that holds the graph's write lock.
        context = multiprocessing.get_context("spawn")
        self._pipe, its_end = context.Pipe()
        self._sending, self._receiving = threading.Lock(), threading.Lock()
        self._process = context.Process(target=_serve, args=(its_end,), daemon=True)
        with its_end:
            self._process.start()

    def run(self, job: Callable[[Any], Any], task: Any) -> Any:
        try:
            with ExitStack() as turn:
                with self._sending:
                    self._pipe.send((job, task))
                    turn.enter_context(self._receiving)  # so that results go to their senders in order
                result, error = self._pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor from None
        if error:
            raise error
        return result

    def close(self) -> None:
        self._process.kill()  # whatever still runs, nobody wants its result
        self._process.join()


def _serve(pipe: Any) -> None:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):  # the parent has died
        while True:
            message = pipe.recv_bytes()
            try:
                job, task = pickle.loads(message)
                answer = pickle.dumps((job(task), None))
            except Exception as error:
                if not isinstance(error, GraphwsdError):
                    error.add_note(traceback.format_exc())
                answer = pickle.dumps((None, error))
            pipe.send_bytes(answer)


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
