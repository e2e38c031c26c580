"""Columns of byte strings that stay where they are in their file."""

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
MULTIPLIERS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 1 << 64) for n in range(WIDEST // 8)], np.uint64)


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
        # One allocation, since numpy asks for huge pages only from 4 MiB up.
        starts, lengths = np.empty((2, sum(map(len, parts))), np.int32)
        np.concatenate([part.starts for part in parts], out=starts)
        np.concatenate([part.lengths for part in parts], out=lengths)
        return Strings(parts[0].data, starts, lengths)

    def chunks(self) -> list["Strings"]:
        return [self[start : start + CHUNK] for start in range(0, max(1, len(self)), CHUNK)]

    def map(self, function: Callable[["Strings"], NDArray[Scalar]]) -> NDArray[Scalar]:
        """A function of each string, for a column of any length."""
        return np.concatenate(list(parallel(function, self.chunks())))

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

    def prefetched(self) -> "Strings":
        """Touch both ends of each string. This tight loop overlaps cache misses that `_load` would meet one by one."""
        self.data.take(self.starts)
        self.data.take(self.starts + self.lengths)
        return self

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
        hashes = words @ MULTIPLIERS[: words.shape[1]]
        for row in np.flatnonzero(self.lengths > WIDEST):
            hashes[row] ^= np.uint64(crc32(self.raw(row)))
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
