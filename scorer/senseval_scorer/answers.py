"""Answers: `item instance tag[/weight] [tag[/weight] ...] [!! comment]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .errors import InputError
from .files import FilePath, load, records


class AnswerLine(NamedTuple):
    number: int
    item: str
    instance: str
    tags: tuple[str, ...]
    weights: tuple[float, ...] | None


@dataclass(frozen=True, eq=False)
class Answers:
    name: str
    problems: list[tuple[int, str]]
    _lines: list[AnswerLine]

    def __len__(self) -> int:
        return len(self._lines)

    def lines(self) -> Iterator[AnswerLine]:
        return iter(self._lines)


def parse_answers(data: bytes, name: str, strict: bool = True) -> Answers:
    lines, problems = [], []
    for number, fields in records(data):
        parts = [field.partition("/") for field in fields[2:]]
        written = [weight for _, slash, weight in parts if slash]
        if bad := [w for w in written if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", w)]:
            problems.append((number, f'the weight "{bad[0]}" is not a non-negative decimal number'))
            continue
        weights = tuple(map(float, written)) if parts and len(written) == len(parts) else None
        lines.append(AnswerLine(number, fields[0], "".join(fields[1:2]), tuple(p[0] for p in parts), weights))
    if strict and problems:
        raise InputError(f"{name}, line {problems[0][0]}: {problems[0][1]}")
    return Answers(name, problems, lines)


def read_answers(path: FilePath) -> Answers:
    return parse_answers(load(path), str(path))
