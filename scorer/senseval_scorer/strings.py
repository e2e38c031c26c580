"""Columns of byte strings that stay where they are in their file, and an exact index over one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .files import PADDING
from .threads import parallel

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Words = NDArray[np.uint64]
Scalar = TypeVar("Scalar", bound=np.generic)

WIDEST = PADDING  # numpy sees this much of a string; Python handles the rare longer one
CHUNK = 1 << 15  # rows at a time, so that the temporaries stay in the cache
_MULTIPLIERS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 1 << 64) for n in range(WIDEST // 8)], np.uint64)


@dataclass(frozen=True, eq=False)
class Strings:
    """String i is `data[starts[i]:][:lengths[i]]`. None holds a NUL or a line feed, since those are blanks."""

    data: NDArray[np.uint8]
    starts: Ints
    lengths: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Ints | slice) -> "Strings":
        if isinstance(rows, slice):
            return Strings(self.data, self.starts[rows], self.lengths[rows])
        return Strings(self.data, self.starts.take(rows), self.lengths.take(rows))

    @staticmethod
    def join(parts: Sequence["Strings"]) -> "Strings":
        """Columns of one file, end to end."""
        starts, lengths = [part.starts for part in parts], [part.lengths for part in parts]
        return Strings(parts[0].data, np.concatenate(starts), np.concatenate(lengths))

    def chunks(self) -> list["Strings"]:
        return [self[start : start + CHUNK] for start in range(0, max(1, len(self)), CHUNK)]

    def map(self, function: Callable[["Strings"], NDArray[Scalar]]) -> NDArray[Scalar]:
        """A function of each string, for a column of any length."""
        return np.concatenate(parallel(function, self.chunks()))

    def raw(self, row: int | np.intp) -> bytes:
        return self.data[self.starts[row] :][: self.lengths[row]].tobytes()

    def text(self, row: int | np.intp) -> str:
        return self.raw(row).decode("utf-8", "surrogateescape")

    def texts(self) -> list[str]:
        texts: list[str] = []
        for chunk in self.chunks() if len(self) else ():
            words = chunk.words()
            raw = words.view(f"S{words[0].nbytes}").ravel().tolist()
            for row in np.flatnonzero(chunk.lengths > WIDEST):
                raw[row] = chunk.raw(row)
            texts += b"\n".join(raw).decode("utf-8", "surrogateescape").split("\n")
        return texts

    def before(self, character: str) -> "Strings":
        """Each string up to its first `character`, or whole if it has none."""
        ends = self.starts + self.lengths
        low, high = int(self.starts.min(initial=len(self.data))), int(ends.max(initial=0))
        found = (np.flatnonzero(self.data[low:high] == ord(character)) + low).astype(np.int32)
        if not len(found):
            return self
        if len(found) != len(self) or ((found < self.starts) | (found >= ends)).any():  # unless each has just one
            found = np.minimum(ends, np.append(found, np.int32(high))[np.searchsorted(found, self.starts)])
        return Strings(self.data, self.starts, found - self.starts)

    def words(self) -> Words:
        """A row of 8-byte words for each string: its first WIDEST bytes, padded with zeros."""
        masks = self._masks()
        words = self._load(masks.shape[1])
        words &= masks
        return words

    def hashes(self) -> Words:
        """Equal strings hash alike, in any column: the padding adds nothing to the sum."""
        words = self.words()
        words ^= words >> 29  # a product alone would never carry a word's last byte downwards
        hashes = words @ _MULTIPLIERS[: words.shape[1]]
        for row in np.flatnonzero(self.lengths > WIDEST):
            hashes[row] ^= crc32(self.raw(row))
        return hashes

    def equals(self, other: "Strings") -> Bools:
        """Row by row, on the bytes themselves."""
        masks = self._masks()
        differences = self._load(masks.shape[1])
        differences ^= other._load(masks.shape[1])
        differences &= masks
        different = differences[:, 0]
        for column in differences.T[1:]:  # several times as fast as any(axis=1)
            different = different | column
        same: Bools = (different == 0) & (self.lengths == other.lengths)
        for row in np.flatnonzero(same & (self.lengths > WIDEST)):
            same[row] = self.raw(row) == other.raw(row)
        return same

    def _masks(self) -> Words:
        width = (min(int(self.lengths.max(initial=1)), WIDEST) + 7) // 8
        return _masks_by_length(width).take(self.lengths, axis=0, mode="clip")

    def _load(self, width: int) -> Words:
        """One unaligned copy for each string, through a view that has an overlapping element at every byte."""
        windows = np.ndarray(len(self.data) - 8 * width + 1, f"V{8 * width}", self.data, strides=(1,))
        return windows[self.starts].view(np.uint64).reshape(-1, width)


@cache
def _masks_by_length(width: int) -> Words:
    return (np.tri(8 * width + 1, 8 * width, -1, np.uint8) * np.uint8(255)).view(np.uint64)


class Index:
    """Finds the first row of a column that holds a string.

    A table maps each slot to the first row that hashes there. Rows that lose their slot to another string go on to
    a smaller table, and the last few to a dict. A hash only proposes a row; the bytes decide.
    """

    LEVELS = 3

    def __init__(self, strings: Strings) -> None:
        self._strings = strings
        self._tables: list[Ints] = []
        self._rest: dict[bytes, int] = {}
        rows = np.arange(len(strings), dtype=np.int32)
        self.first = rows.copy()
        """For each row, the first row with the same string."""
        hashes = strings.map(Strings.hashes)
        while len(rows) and len(self._tables) < self.LEVELS:
            table = np.full(1 << (3 * len(rows)).bit_length(), -1, np.int32)
            slots = _slots(hashes, len(self._tables), table)
            table[slots[::-1]] = rows[::-1]  # the last write stays
            self._tables.append(table)
            owners = table.take(slots)
            lost = np.flatnonzero(owners != rows)
            rows, owners, hashes = rows.take(lost), owners.take(lost), hashes.take(lost)
            pairs = zip(strings[rows].chunks(), strings[owners].chunks(), strict=True)
            repeated = np.concatenate([losers.equals(winners) for losers, winners in pairs])
            self.first[rows[repeated]] = owners[repeated]
            rows, hashes = rows[~repeated], hashes[~repeated]
        for row in rows.tolist():
            self.first[row] = self._rest.setdefault(strings.raw(row), row)

    def find(self, wanted: Strings) -> Ints:
        """The row of each string, or -1."""
        rows = np.full(len(wanted), -1, np.int32)
        if not self._tables:
            return rows
        pending, hashes = np.arange(len(wanted)), wanted.hashes()
        for level, table in enumerate(self._tables):
            owners = table.take(_slots(hashes, level, table))
            same = wanted.equals(self._strings[owners])
            rows[pending] = np.where(same, owners, -1)
            further = np.flatnonzero(~same & (owners >= 0))
            pending, hashes, wanted = pending.take(further), hashes.take(further), wanted[further]
        rows[pending] = [self._rest.get(wanted.raw(row), -1) for row in range(len(wanted))]
        return rows


def _slots(hashes: Words, level: int, table: Ints) -> Ints:
    """The top bits of a product, with another multiplier at each level. A table's size is a power of two."""
    slots: Words = hashes * _MULTIPLIERS[level]
    slots >>= 65 - len(table).bit_length()
    return slots.view(np.int64)
