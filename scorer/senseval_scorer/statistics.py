"""Bootstrap intervals and paired significance tests on a (systems x instances) matrix of per-instance scores."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def intervals(scores: ArrayLike, resamples: int = 10_000, seed: int = 0, level: float = 0.95) -> Floats:
    bounds = []
    for row in np.asarray(scores, np.float64):
        values, counts = np.unique(row, return_counts=True)
        means = np.random.default_rng(seed).multinomial(len(row), counts / len(row), resamples) @ values / len(row)
        bounds.append(np.quantile(means, [(1 - level) / 2, (1 + level) / 2]))
    return np.array(bounds)


def paired_tests(scores: ArrayLike, resamples: int = 10_000, seed: int = 0) -> Floats:
    table = np.asarray(scores, np.float64)
    rng = np.random.default_rng(seed)
    sums = np.zeros((len(table), resamples))
    for start in range(0, table.shape[1], 128):
        part = table[:, start : start + 128]
        sums += part @ (rng.integers(0, 2, (part.shape[1], resamples), np.int8) * 2.0 - 1)
    totals = table.sum(axis=1)
    seen = abs(totals[:, None] - totals) - 1e-9
    return np.array([1 + (abs(sums - row) >= seen[a, :, None]).sum(axis=1) for a, row in enumerate(sums)]) / (
        resamples + 1
    )


def holm(p_values: ArrayLike) -> Floats:
    """Holm's step-down adjustment of a family of p-values, in the order given."""
    p = np.asarray(p_values, np.float64)
    order = np.argsort(p, kind="stable")
    adjusted = np.empty_like(p)
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))
    return adjusted
