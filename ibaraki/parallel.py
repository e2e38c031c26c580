"""Running independent jobs (words, shards of text) on local cores or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

Workers = int | str | None
"""A number of local processes, the address of a Dask scheduler, or None for every local core."""


def imap(function: Callable[[Job], Outcome], jobs: Iterable[Job], workers: Workers = None) -> Iterator[Outcome]:
    """`function` of each job, in order, with only a few jobs in memory at a time."""
    remaining = iter(jobs)
    first = list(islice(remaining, 2))
    count = workers if isinstance(workers, int) else len(os.sched_getaffinity(0))
    if count == 1 or len(first) < 2:
        yield from map(function, chain(first, remaining))
        return
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(count, context, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        pending: deque[Future[Outcome]] = deque()
        for job in chain(first, remaining):
            pending.append(pool.submit(function, job))
            if len(pending) > 2 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
