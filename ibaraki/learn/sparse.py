"""A small sparse matrix on numpy alone: importing scipy's would add a tenth to a whole run of `linear`."""

from typing import Any, NamedTuple

import numpy as np

from ibaraki.learn.arrays import Floats, Ints, ranges

_RARE = 32
"""A column is rare if at most one row in so many has it, and at most so many rows."""


class Sparse(NamedTuple):
    """Entries in any order. Those in one cell add up."""

    rows: Ints
    columns: Ints
    values: Floats
    shape: tuple[int, int]

    @property
    def T(self) -> "Sparse":
        return Sparse(self.columns, self.rows, self.values, self.shape[::-1])

    def csr(self) -> Any:
        """As scipy's matrix, for work that is long enough to repay the import."""
        from scipy.sparse import csr_array

        return csr_array((self.values, (self.rows, self.columns)), self.shape)

    def take(self, rows: Ints) -> "Sparse":
        """Some distinct rows, in the order given."""
        places = np.full(self.shape[0], -1)
        places[rows] = np.arange(len(rows))
        kept = places[self.rows] >= 0
        return Sparse(places[self.rows[kept]], self.columns[kept], self.values[kept], (len(rows), self.shape[1]))

    def dot(self, dense: Floats) -> Floats:
        product = np.empty((dense.shape[1], self.shape[0]))
        for index, column in enumerate(dense.T):
            product[index] = np.bincount(self.rows, column[self.columns] * self.values, self.shape[0])
        return product.T

    def gram(self) -> Floats:
        """The dot product of each pair of rows. Common columns are multiplied densely, and the rest entry by entry."""
        count, entries = self.shape[0], np.bincount(self.columns, minlength=self.shape[1])
        common = entries > min(max(count // _RARE, 1), _RARE)
        dense, width = common[self.columns], int(common.sum())
        cells = self.rows[dense].astype(int) * width + (np.cumsum(common) - 1)[self.columns[dense]]
        block = np.bincount(cells, self.values[dense], count * width).astype(float, copy=False).reshape(count, width)

        rare = np.flatnonzero(~dense)[np.argsort(self.columns[~dense], kind="stable")]
        rows, columns, values = self.rows[rare].astype(int), self.columns[rare], self.values[rare]
        # Each of these entries is paired with every entry of its column, and those stand side by side.
        sizes, firsts = entries[columns], (np.cumsum(entries * ~common) - entries)[columns]
        others = ranges(firsts, sizes)
        cells = np.repeat(rows * count, sizes) + rows[others]
        paired = np.bincount(cells, np.repeat(values, sizes) * values[others], count * count)
        return np.asarray(block @ block.T + paired.reshape(count, count))
