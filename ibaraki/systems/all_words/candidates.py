"""Instances with the senses that each could have, as flat arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ibaraki.learn.arrays import Bools, Floats, Ints, ranges
from ibaraki.learn.training_set import Evidence
from ibaraki.task.types import Instance, Item


@dataclass(frozen=True)
class Candidates:
    """A pair is an instance and one of its senses. Instance `i` has the pairs from `bounds[i]` to `bounds[i + 1]`."""

    instances: Sequence[Instance]
    senses: Sequence[tuple[str, str]]
    """Each item and sense that occurs, once."""
    sense: Ints
    """Each pair's place in `senses`."""
    bounds: Ints

    @classmethod
    def of(cls, instances: Sequence[Instance], items: Mapping[str, Item]) -> Self:
        """Each instance's item must have a sense."""
        senses: list[tuple[str, str]] = []
        spans = {}
        for name in dict.fromkeys(instance.item for instance in instances):
            spans[name] = len(senses), len(items[name].senses)
            senses += [(name, sense) for sense in items[name].senses]
        firsts, sizes = np.array([spans[instance.item] for instance in instances], int).reshape(-1, 2).T
        return cls(instances, senses, ranges(firsts, sizes), np.append(0, sizes.cumsum()))

    @cached_property
    def names(self) -> list[str]:
        """`senses`, each as one string."""
        return [f"{item} {sense}" for item, sense in self.senses]

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def owner(self) -> Ints:
        """Each pair's instance."""
        return np.arange(len(self.instances)).repeat(self.sizes)

    @cached_property
    def rank(self) -> Ints:
        """Each pair's place among its item's senses, from 0."""
        return np.arange(len(self.sense)) - self.bounds[self.owner]

    def extended(self, instances: Sequence[Instance]) -> Self:
        """With more instances of the same items after these."""
        row_of = {instance.item: row for row, instance in enumerate(self.instances)}
        pairs, bounds = self.pairs_of(np.array([row_of[instance.item] for instance in instances], int))
        sense, bounds = np.append(self.sense, self.sense[pairs]), np.append(self.bounds, self.bounds[-1] + bounds[1:])
        return type(self)([*self.instances, *instances], self.senses, sense, bounds)

    def padded(self, values: NDArray[Any], filling: float) -> NDArray[Any]:
        """The pairs' values, with a row for each instance."""
        table = np.full((len(self.instances), self.sizes.max()), filling, values.dtype)
        table[self.owner, self.rank] = values
        return table

    def leads(self, names: Sequence[str], scores: Floats) -> list[Evidence]:
        """For one instance, what sets the answer apart from the runner-up. `scores` are by sense and name."""
        best, second = np.argsort(-scores.sum(axis=1), kind="stable")[:2]
        leads: dict[str, float] = {}
        for name, lead in zip(names, (scores[best] - scores[second]).tolist(), strict=True):
            leads[name] = leads.get(name, 0) + lead
        return [
            {"feature": name, "sense": self.senses[best if lead > 0 else second][1], "weight": abs(lead)}
            for name, lead in sorted(leads.items(), key=lambda each: -abs(each[1]))
            if abs(lead) >= 0.001
        ]

    def pairs_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """Some instances' pairs, and their bounds among those."""
        return ranges(self.bounds[rows], self.sizes[rows]), np.append(0, self.sizes[rows].cumsum())

    def right(self, answers: Sequence[Sequence[str]]) -> Bools:
        """Whether each pair's sense is among its instance's answers."""
        place = {sense: index for index, sense in enumerate(self.senses)}
        cells = [(row, place.get((i.item, s), -1)) for row, i in enumerate(self.instances) for s in answers[row]]
        rows, senses = np.array([cell for cell in cells if cell[1] >= 0], int).reshape(-1, 2).T
        right = np.zeros(len(self.sense), bool)
        right[self.bounds[rows] + senses - self.sense[self.bounds[rows]]] = True
        return right


def in_parts(count: int) -> list[Ints]:
    """So many pairs, in parts whose arrays stay in the processor's cache."""
    return np.array_split(np.arange(count), count // 4096 + 1)


def shares(values: Floats, bounds: Ints) -> Floats:
    """Each value over its instance's total."""
    return values / np.add.reduceat(values, bounds[:-1]).repeat(np.diff(bounds))


def softmax(scores: Floats, bounds: Ints) -> Floats:
    return shares(np.exp(scores - np.maximum.reduceat(scores, bounds[:-1]).repeat(np.diff(bounds))), bounds)
