"""One way to run tasks in order: in this process, in local processes, or on a Dask cluster."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from graphwsd.errors import GraphwsdError, InputError, SetupError
from graphwsd.progress import log

T = TypeVar("T")
R = TypeVar("R")

WORTH_A_POOL = 16  # tasks of about 2,000 words: starting a worker costs about as much as five of them
WORKER_BYTES = 1 << 30
AHEAD = 3  # tasks that are read ahead for each worker
ATTEMPTS = 3  # times in a row that workers may die before any gives a result


@dataclass(frozen=True)
class Workers:
    count: int | None = 1  # None: the machine's cores, if the input is large enough to pay for them
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.count is not None and not (isinstance(self.count, int) and self.count >= 1):
            raise InputError(f"workers is {self.count!r}. Give a number of processes from 1 up, or None for all cores.")
        if not isinstance(self.scheduler, str | None):
            raise InputError("Give the scheduler as its address, such as `client.scheduler.address`.")

    def map(self, job: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Each task's result, in order. Only a few tasks a worker are read ahead."""
        faults: list[GraphwsdError] = []
        count, tasks = self.count, _until_fault(tasks, faults)
        if count is None and not self.scheduler:
            ahead = list(islice(tasks, WORTH_A_POOL))
            count, tasks = cores() if len(ahead) == WORTH_A_POOL else 1, chain(ahead, tasks)
        yield from map(job, tasks) if count == 1 and not self.scheduler else self._spread(job, tasks, count or 1)
        if faults:
            raise faults[0]

    def _spread(self, job: Callable[[T], R], tasks: Iterator[T], count: int) -> Iterator[R]:
        from graphwsd.executors import cluster, pool

        owed: deque[T] = deque()
        failures = 0
        while True:
            try:
                with cluster(self.scheduler) if self.scheduler else pool(count) as (submit, size):
                    for result in _in_order(submit, job, tasks, owed, AHEAD * size):
                        failures = 0
                        yield result
                return
            except BrokenExecutor:
                failures += 1
                if failures == ATTEMPTS:
                    raise SetupError(
                        "Workers keep dying, perhaps for want of memory: try fewer. "
                        'A script that starts workers needs its code under `if __name__ == "__main__":`.'
                    ) from None
                log.warning("A worker died. Its tasks will run again.")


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


def cores() -> int:
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().available // WORKER_BYTES))


def _until_fault(tasks: Iterable[T], faults: list[GraphwsdError]) -> Iterator[T]:
    """Holds back an error in the input, so that any number of workers gives the same results before it."""
    try:
        yield from tasks
    except GraphwsdError as error:
        faults.append(error)


def _in_order(
    submit: Callable[..., Any], job: Callable[[T], R], tasks: Iterator[T], owed: deque[T], window: int
) -> Iterator[R]:
    """`owed` holds the tasks whose results are still to come, so that other workers can take over."""
    futures: deque[Any] = deque(submit(job, task) for task in owed)
    for task in tasks:
        owed.append(task)
        futures.append(submit(job, task))
        while futures and (len(futures) >= window or futures[0].done()):
            yield futures.popleft().result()
            owed.popleft()
    while futures:
        yield futures.popleft().result()
        owed.popleft()
