"""Ridge regression on answer sets: one output per sense, the chance that it is acceptable.

It is solved in the dual, where a word's few examples make a small system, and any kernel may stand for the features.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ibaraki.learn.material import Floats, Material
from ibaraki.learn.sparse import Sparse
from ibaraki.text.tokens import Context

PHRASE_NOISE = 0.15
"""A TM phrase is fitted more closely than an example, whose noise is 1: it holds nothing but the evidence."""

DIRECT = 2000
"""Up to this many rows the kernel is factorised; past it, time and memory stay linear through conjugate gradients."""


class Training(NamedTuple):
    """The TM's phrases, then the labelled examples."""

    contexts: Sequence[Context]
    targets: Floats
    """Less `prior`."""
    noise: Floats
    prior: Floats
    """Each sense's share of the answers."""


def training_of(material: Material) -> Training:
    examples, phrases = material.examples.targets.astype(float), material.phrases.targets.astype(float)
    # A phrase shows its own record, and every other as often as the two are acceptable together.
    together = (examples.T @ examples + np.eye(examples.shape[1]) / 2) / (examples.sum(axis=0)[:, None] + 0.5)
    targets = np.vstack([phrases @ together, examples])
    counted = examples if len(examples) else phrases
    prior = counted.sum(axis=0) / max(len(counted), 1)
    noise = np.repeat([PHRASE_NOISE, 1.0], [len(phrases), len(examples)])
    return Training([*material.phrases.contexts, *material.examples.contexts], targets - prior, noise, prior)


def solve(kernel: Floats, targets: Floats, noise: Floats) -> Floats:
    """Each row's coefficients: a new context's outputs are its kernel with the rows, times these."""
    return np.linalg.solve(kernel + np.diag(noise), targets)


def leave_one_out(kernel: Floats, targets: Floats, noise: Floats) -> Floats:
    """Each row's outputs had it been left out (Rifkin and Lippert 2007, "Notes on regularized least squares")."""
    inverse = np.linalg.inv(kernel + np.diag(noise))
    return np.asarray(targets - inverse @ targets / inverse.diagonal()[:, None])


def solve_sparse(matrix: Sparse, targets: Floats, noise: Floats) -> Floats:
    """`solve` for the kernel of a feature matrix."""
    if len(noise) <= DIRECT:
        return solve(matrix.gram(), targets, noise)
    from scipy.sparse import csr_array, diags_array
    from scipy.sparse.linalg import aslinearoperator, cg

    rows = aslinearoperator(csr_array((matrix.values, (matrix.rows, matrix.columns)), shape=matrix.shape))
    system = rows @ rows.T + aslinearoperator(diags_array(noise))
    return np.column_stack([cg(system, column, rtol=1e-4)[0] for column in targets.T])
