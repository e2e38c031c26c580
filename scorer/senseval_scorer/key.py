"""Keys: `item instance tag [tag ...]`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .files import FilePath, load, records


@dataclass(frozen=True, eq=False)
class Key:
    name: str
    _tags: dict[tuple[str, str], tuple[str, ...]]

    def __len__(self) -> int:
        return len(self._tags)

    def as_dict(self) -> dict[tuple[str, str], tuple[str, ...]]:
        return dict(self._tags)

    def items(self) -> tuple[list[str], NDArray[np.intp]]:
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(item, len(seen)) for item, _ in self._tags], np.intp)
        return list(seen), codes


def parse_key(data: bytes, name: str) -> Key:
    tags: dict[tuple[str, str], tuple[str, ...]] = {}
    for number, fields in records(data):
        if len(fields) < 3:
            raise InputError(f"{name}, line {number}: no tag; a key line is `item instance tag [tag ...]`")
        if any("/" in tag for tag in fields[2:]):
            raise InputError(f"{name}, line {number}: a key's tags take no weights; are answers and key swapped?")
        if (fields[0], fields[1]) in tags:
            raise InputError(f"{name}, line {number}: instance {fields[0]} {fields[1]} is listed twice")
        tags[fields[0], fields[1]] = tuple(dict.fromkeys(fields[2:]))
    if not tags:
        raise InputError(f"{name}: the key is empty")
    return Key(name, tags)


def read_key(path: FilePath) -> Key:
    return parse_key(load(path), str(path))
