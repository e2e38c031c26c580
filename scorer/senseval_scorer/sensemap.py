"""Sensemaps: `tag [n1 parent [n2 grandparent ...]]`."""

from dataclasses import dataclass

from .errors import InputError
from .files import FilePath, load, records


@dataclass(frozen=True, eq=False)
class Sensemap:
    name: str
    warnings: list[str]
    _chains: dict[str, list[tuple[int, str]]]


def parse_sensemap(data: bytes, name: str) -> Sensemap:
    chains: dict[str, list[tuple[int, str]]] = {}
    warnings = []
    for number, fields in records(data):
        if len(fields) % 2 == 0 or not all(n.isascii() and n.isdigit() and int(n) for n in fields[1::2]):
            raise InputError(f"{name}, line {number}: a sensemap line is `tag [count parent ...]`")
        chain = list(zip(map(int, fields[1::2]), fields[2::2], strict=True))
        if chains.setdefault(fields[0], chain) != chain:
            warnings.append(f"{name}, line {number}: {fields[0]} has an earlier, different line, which is used")
    return Sensemap(name, warnings, chains)


def read_sensemap(path: FilePath) -> Sensemap:
    return parse_sensemap(load(path), str(path))
