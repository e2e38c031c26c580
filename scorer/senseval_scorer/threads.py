"""Work on several blocks at once. numpy releases the interpreter's lock, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

MAX_THREADS = 4  # more only queue for the lock


def parallel(function: Callable[[T], R], inputs: Sequence[T]) -> Iterator[R]:
    """`function` of each input, in order. The first failure in that order is the one raised."""
    if len(inputs) < 2:
        yield from map(function, inputs)
        return
    from concurrent.futures import ThreadPoolExecutor

    # Once glibc has seen an allocation this large freed, it keeps each block's temporaries for the next block,
    # instead of returning their pages and faulting them in again. The bytes are never touched.
    bytes(30 << 20)
    with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as pool:
        yield from pool.map(function, inputs)
