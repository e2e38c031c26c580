"""An exact hash index over a column of strings, built and searched a chunk at a time."""

import numpy as np

from .strings import MULTIPLIERS, Ints, Strings, Words
from .threads import parallel

LEVELS = 6  # each leaves about a tenth of its rows to the next


class Index:
    """Finds the first row of a column that holds a string.

    A table maps each slot to the first row that hashes there. Rows that lose their slot to another string go on to
    a smaller table, and any left after the last to a dict. A hash only proposes a row; the bytes decide.
    """

    def __init__(self, strings: Strings) -> None:
        self._strings = strings
        self._tables: list[Ints] = []
        self._rest: dict[bytes, int] = {}
        self.first: Ints = np.arange(len(strings), dtype=np.int32)
        """For each row, the first row with the same string."""
        self.repeats = 0
        """How many rows are not the first."""
        rows, pending = self.first, strings
        while len(rows) and len(self._tables) < LEVELS:
            rows = self._add_table(pending, rows)
            pending = strings[rows]
        for row in rows.tolist():
            self.first[row] = self._rest.setdefault(strings.raw(row), row)
        self.repeats += len(rows) - len(self._rest)

    def _add_table(self, pending: Strings, rows: Ints) -> Ints:
        """Place these rows, and return those that found their slot held by another string."""
        level, table = len(self._tables), np.full(1 << (3 * len(rows) + 500).bit_length(), -1, np.int32)
        self._tables.append(table)
        left, start = [], 0
        for slots in parallel(lambda chunk: self._slots(chunk.hashes(), level), pending.chunks()):
            placed = rows[start : start + len(slots)]
            start += len(slots)
            np.minimum.at(table.view(np.uint32), slots, placed.view(np.uint32))  # unsigned, -1 is the largest
            owners = table.take(slots)
            lost = np.flatnonzero(owners != placed)
            losers, owners = placed.take(lost), owners.take(lost)
            repeated = self._strings[losers].equals(self._strings[owners])
            self.first[losers[repeated]] = owners[repeated]
            self.repeats += int(np.count_nonzero(repeated))
            left.append(losers[~repeated])
        return np.concatenate(left)

    def find(self, wanted: Strings) -> Ints:
        """The row of each string, or -1."""
        rows = np.full(len(wanted), -1, np.int32)
        pending, hashes = np.arange(len(wanted)), wanted.hashes()
        for level, table in enumerate(self._tables):
            owners = table.take(self._slots(hashes, level))
            rows[pending] = owners
            further = np.flatnonzero(~wanted.equals(self._strings[owners].prefetched()) & (owners >= 0))
            if not len(further):
                return rows
            pending, hashes, wanted = pending.take(further), hashes.take(further), wanted[further]
        rows[pending] = [self._rest.get(wanted.raw(row), -1) for row in range(len(wanted))]
        return rows

    def _slots(self, hashes: Words, level: int) -> Ints:
        """The top bits of a product, with another multiplier at each level. A table's size is a power of two."""
        slots: Words = hashes * MULTIPLIERS[level]
        slots >>= 65 - len(self._tables[level]).bit_length()
        return slots.view(np.int64)
