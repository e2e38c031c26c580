"""Bootstrap intervals and paired significance tests on a (systems x instances) matrix of per-instance scores."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .strings import Floats, Ints
from .threads import parallel

BINS = 32
# Up to this many instances on which systems differ, one matrix of random signs serves all pairs.
MAX_SIGNED = 50_000
# Past that each pair is tested alone, and binned unless it differs on so few that exact ties matter.
MIN_BINNED = 256


def intervals(scores: ArrayLike, resamples: int = 10_000, seed: int = 0, level: float = 0.95) -> Floats:
    """The percentile bootstrap interval of each system's mean score, as rows of (low, high).

    A system's interval does not depend on which others are in the matrix.
    """
    table = _checked(scores, resamples)
    if not 0 < level < 1:
        raise InputError(f"the confidence level must lie between 0 and 1, such as 0.95, not {level}")
    if not table.size:
        return np.zeros((len(table), 2))

    def interval(row: Floats) -> Floats:
        rng = np.random.default_rng(seed)
        counts, means, variances = _binned(row)
        drawn = rng.multinomial(len(row), counts / len(row), resamples)
        sums = drawn @ means + rng.normal(0, np.sqrt(drawn @ variances))
        bounds: Floats = np.quantile(sums / len(row), [(1 - level) / 2, (1 + level) / 2])
        return bounds.clip(row.min(), row.max())

    return np.array(list(parallel(interval, list(table))))


def paired_tests(scores: ArrayLike, resamples: int = 10_000, seed: int = 0) -> Floats:
    """Two-sided p-values for the difference in mean of every two systems, by paired randomisation.

    A resample swaps the two systems' scores on each instance with probability 1/2. The observed assignment counts
    as one resample, and so does every tie with it: p is never 0, and is exactly 1 for identical systems.
    """
    table = _checked(scores, resamples)
    differing = (table != table[:1]).any(axis=0)
    pairs = list(combinations(range(len(table)), 2))
    if np.count_nonzero(differing) <= MAX_SIGNED:
        table = table[:, differing]
        sums = _signed_sums(table, resamples, seed)
        values = [_p_value(sums[a] - sums[b], table[a] - table[b]) for a, b in pairs]
    else:
        values = list(parallel(lambda pair: _test_alone(table[pair[0]] - table[pair[1]], resamples, seed), pairs))
    p_values = np.ones((len(table), len(table)))
    for (a, b), value in zip(pairs, values, strict=True):
        p_values[a, b] = p_values[b, a] = value
    return p_values


def holm(p_values: ArrayLike) -> Floats:
    """Holm's step-down adjustment of a flat family of p-values, in the order given."""
    p = np.asarray(p_values, np.float64)
    if p.ndim != 1:
        raise InputError("holm takes a flat list with one p-value for each comparison, not a matrix")
    order = np.argsort(p, kind="stable")
    adjusted = np.empty_like(p)
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))
    return adjusted


def _checked(scores: ArrayLike, resamples: int) -> Floats:
    table = np.asarray(scores, np.float64)
    if table.ndim != 2 or not np.isfinite(table.sum()):
        raise InputError("scores must be a matrix of finite numbers, with a row for each system")
    if resamples < 1:
        raise InputError(f"the number of resamples must be at least 1, not {resamples}")
    return table


def _binned(values: Floats) -> tuple[Ints, Floats, Floats]:
    """The count, mean and variance of the values in each narrow bin that holds any.

    A resample then draws how many come from each bin, at a cost that does not grow with the instances. That is exact
    for scores such as 0, 1/2 and 1, which have a bin each. Spread inside a bin is added as a normal of its variance.
    """
    low, span = values.min(), np.ptp(values)
    bins = ((values - low) / (span or 1) * BINS + 0.5).astype(np.intp)
    counts = np.bincount(bins)
    means = np.bincount(bins, values) / np.maximum(counts, 1)
    squares = np.bincount(bins, np.square(values - means.take(bins)))
    held = counts > 0
    return counts[held], means[held], squares[held] / counts[held]


def _signed_sums(table: Floats, resamples: int, seed: int) -> Floats:
    """Each row's sum under each resample's random signs, which all rows share."""
    rng = np.random.default_rng(seed)
    positive = np.zeros((len(table), resamples))
    step = max(1, (1 << 21) // resamples)
    for start in range(0, table.shape[1], step):
        part = table[:, start : start + step]
        size = part.shape[1] * resamples
        bits = np.unpackbits(np.frombuffer(rng.bytes(size // 8 + 1), np.uint8), count=size)
        positive += part @ bits.reshape(-1, resamples).astype(np.float64)
    sums: Floats = 2 * positive - table.sum(axis=1, keepdims=True)
    return sums


def _test_alone(differences: Floats, resamples: int, seed: int) -> float:
    differences = differences.take(np.flatnonzero(differences != 0))
    if len(differences) < MIN_BINNED:
        return _p_value(_signed_sums(differences[None], resamples, seed)[0], differences)
    rng = np.random.default_rng(seed)
    counts, means, variances = _binned(np.abs(differences))
    signs = 2 * rng.binomial(counts[:, None], 0.5, (len(counts), resamples)) - counts[:, None]
    return _p_value(means @ signs + rng.normal(0, np.sqrt(counts @ variances), resamples), differences)


def _p_value(resampled: Floats, differences: Floats) -> float:
    rounding = 1e-10 * np.abs(differences).sum() + 1e-9  # a tie must not be lost to the order of summation
    return float(1 + np.count_nonzero(np.abs(resampled) >= abs(differences.sum()) - rounding)) / (len(resampled) + 1)
