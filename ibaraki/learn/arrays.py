"""The types of arrays, and answer sets as one."""

import mmap
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def targets_of(answers: Sequence[Sequence[str]], senses: Sequence[str]) -> Bools:
    """Answer sets as a matrix. Ids outside `senses` are dropped."""
    column = {sense: index for index, sense in enumerate(senses)}
    targets = _all_false(len(answers), len(senses))
    cells = [row * len(senses) + column[s] for row, answer in enumerate(answers) for s in answer if s in column]
    targets.flat[cells] = True
    return targets


def _all_false(rows: int, columns: int) -> Bools:
    """A large one takes memory only for the pages that are written to: a TM's matrix has one True in each long row."""
    if rows * columns < 1 << 22:  # from this size on, numpy asks for huge pages, each of which holds many rows
        return np.zeros((rows, columns), dtype=bool)
    return np.ndarray((rows, columns), bool, mmap.mmap(-1, rows * columns, access=mmap.ACCESS_COPY))


def unit(rows: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays so."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each, end to end."""
    return np.asarray(np.arange(sizes.sum()) + (starts - sizes.cumsum() + sizes).repeat(sizes))
