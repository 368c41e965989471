"""One way to run tasks in order: in this process, in local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from graphwsd.errors import InputError, SetupError

T = TypeVar("T")
R = TypeVar("R")

WORTH_A_POOL = 16  # tasks of about 2,000 words: starting a worker costs about as much as five of them
WORKER_BYTES = 1 << 30
ATTEMPTS = 3


@dataclass(frozen=True)
class Workers:
    count: int | None = 1  # None: the machine's cores, if the input is large enough to pay for them
    scheduler: str | None = None

    def map(self, job: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Each task's result, in order. Only a few tasks a worker are read ahead."""
        count, tasks = self.count, iter(tasks)
        if count is None and not self.scheduler:
            ahead = list(islice(tasks, WORTH_A_POOL))
            count, tasks = cores() if len(ahead) == WORTH_A_POOL else 1, chain(ahead, tasks)
        if count == 1 and not self.scheduler:
            yield from map(job, tasks)
            return
        waiting: deque[T] = deque()
        for _ in range(ATTEMPTS):
            try:
                with _cluster(self.scheduler) if self.scheduler else _pool(count or 1) as (executor, size):
                    yield from _in_order(executor, job, tasks, waiting, 3 * size)
                return
            except BrokenExecutor:
                continue
        raise SetupError("Workers keep dying, perhaps for want of memory. Try fewer, with --workers.")


def in_background(work: Callable[[], R]) -> Callable[[], R]:
    """Start `work`, and return the call that waits for its result. An interrupt does not wait for it."""
    future: Future[R] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future.result


def _in_order(
    executor: Executor, job: Callable[[T], R], tasks: Iterator[T], waiting: deque[T], window: int
) -> Iterator[R]:
    """`waiting` holds the tasks whose results are still owed, so that another executor can take over."""
    futures: deque[Future[R]] = deque(executor.submit(job, task) for task in waiting)
    for task in tasks:
        waiting.append(task)
        futures.append(executor.submit(job, task))
        while futures and (len(futures) >= window or futures[0].done()):
            yield futures.popleft().result()
            waiting.popleft()
    while futures:
        yield futures.popleft().result()
        waiting.popleft()


def cores() -> int:
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().available // WORKER_BYTES))


@contextmanager
def _pool(count: int) -> Iterator[tuple[Executor, int]]:
    # Spawned, not forked: a fork would inherit the connection that holds the graph's write lock.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool, count
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise SetupError('--scheduler needs Dask. In the checkout, run: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. Check the address.") from error
    with client:
        yield client.get_executor(pure=False), max(2, sum(client.nthreads().values()))
