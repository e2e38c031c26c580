"""The table of per-instance scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .answers import Answers
from .key import Key
from .sensemap import Sensemap


class Skipped(NamedTuple):
    number: int
    item: str
    instance: str
    reason: str


@dataclass(frozen=True, eq=False)
class Scores:
    correct: NDArray[np.float64]
    attempted: NDArray[np.float64]
    included: NDArray[np.bool_]
    skipped: Sequence[Skipped]

    @property
    def total(self) -> int:
        return int(self.included.sum())

    @property
    def precision(self) -> float:
        return _ratio(self.correct.sum(), self.attempted.sum())

    @property
    def recall(self) -> float:
        return _ratio(self.correct.sum(), self.total)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.correct.sum(), self.attempted.sum() + self.total)

    @property
    def coverage(self) -> float:
        return _ratio(self.attempted.sum(), self.total)


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def score(
    answers: Answers, key: Key, sensemap: Sensemap | None = None, granularity: str = "fine", minimal: bool = False
) -> Scores:
    chains = sensemap._chains if sensemap and granularity != "fine" else {}

    def top(tag: str) -> str:
        return chains[tag][-1][1] if granularity == "coarse" and chains.get(tag) else tag

    def match(answer: str, gold: str) -> float:
        if answer == gold or granularity != "mixed":
            return answer == gold
        if any(gold == tag for _, tag in chains.get(answer, ())):
            return 1
        share = 1.0
        for count, tag in chains.get(gold, ()):
            share /= count
            if tag == answer:
                return share
        return 0

    rows = {name: row for row, name in enumerate(key.as_dict())}
    golds = [set(map(top, tags)) for tags in key.as_dict().values()]
    included = np.array([not minimal or len(tags) == 1 for tags in golds])
    correct, attempted, free, skipped = np.zeros(len(key)), np.zeros(len(key)), included.copy(), []
    for line in answers.lines():
        row = rows.get((line.item, line.instance))
        if row is None:
            skipped.append(Skipped(*line[:3], "Does not exist."))
        elif not line.tags or not free[row]:
            skipped.append(Skipped(*line[:3], "Excluded or already scored." if line.tags else "Invalid answer."))
        else:
            weights = line.weights or (1.0,) * len(line.tags)
            credits = [min(1, sum(match(top(tag), gold) for gold in golds[row])) for tag in line.tags]
            correct[row] = sum(w * c for w, c in zip(weights, credits, strict=True)) / max(1, sum(weights))
            attempted[row], free[row] = min(1, sum(weights)), False
    return Scores(correct, attempted, included, skipped)
