"""What the ridge learners know of contexts: their wide features, and their pooled word vectors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import numpy as np

from ibaraki.language.tokens import Context
from ibaraki.learn.arrays import Floats, Ints, ranges
from ibaraki.learn.wide import Features, window_features
from ibaraki.learn.window import window_of
from ibaraki.learn.word_vectors import WordVectors, slots_of


class Description(NamedTuple):
    features: Features
    pooled: Floats
    """A row for each context."""


class ByContext:
    """A description from which that of any of its contexts is quickly taken."""

    def __init__(self, description: Description) -> None:
        (rows, codes, values, size), self._pooled = description
        order = rows.argsort(kind="stable")
        self._codes, self._values = codes[order], values[order]
        self._sizes = np.bincount(rows, minlength=size)
        self._starts = self._sizes.cumsum() - self._sizes

    def take(self, rows: Ints) -> Description:
        sizes = self._sizes[rows]
        entries = ranges(self._starts[rows], sizes)
        features = Features(np.arange(len(rows)).repeat(sizes), self._codes[entries], self._values[entries], len(rows))
        return Description(features, self._pooled[rows])


class _Recurring:
    def __init__(self, contexts: Sequence[Context]) -> None:
        self._contexts, self.rows = contexts, {id(context): row for row, context in enumerate(contexts)}
        self._last: tuple[Mapping[str, float], WordVectors | None, ByContext] | None = None

    def whole(self, templates: Mapping[str, float], vectors: WordVectors | None) -> ByContext:
        if not self._last or self._last[0] != templates or self._last[1] is not vectors:
            self._last = templates, vectors, ByContext(_afresh(self._contexts, templates, vectors))
        return self._last[2]


_recurring: ContextVar[_Recurring | None] = ContextVar("recurring", default=None)


@contextmanager
def describing_once(contexts: Sequence[Context]) -> Iterator[None]:
    """Within the block these contexts are described only once, however many folds learn from them or answer them."""
    token = _recurring.set(_Recurring(contexts))
    try:
        yield
    finally:
        _recurring.reset(token)


def described(contexts: Sequence[Context], templates: Mapping[str, float], vectors: WordVectors | None) -> Description:
    if (known := _recurring.get()) and contexts:
        rows = np.array([known.rows.get(id(context), -1) for context in contexts])
        if rows.min() >= 0:
            return known.whole(templates, vectors).take(rows)
    return _afresh(contexts, templates, vectors)


def _afresh(contexts: Sequence[Context], templates: Mapping[str, float], vectors: WordVectors | None) -> Description:
    window = window_of(contexts)
    pooled = vectors.pooled(window, slots_of(templates)) if vectors else np.zeros((len(contexts), 0))
    return Description(window_features(window, templates), pooled)
