"""Systems that read no context."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import numpy as np

from ibaraki.learn.material import Fit, Floats, Material, Row
from ibaraki.task.types import Item
from ibaraki.text.tokens import Context


@dataclass(frozen=True)
class Constant:
    shares: Floats
    reason: str

    def scores(self, contexts: Sequence[Context], shared: Any = None) -> Floats:
        return np.tile(self.shares, (len(contexts), 1))

    def explain(self, item: Item, context: Context | None, shared: Any = None) -> list[Row]:
        best = int(self.shares.argmax())
        return [{"rule": self.reason, "sense": item.senses[best], "share": float(self.shares[best])}]


@dataclass(frozen=True)
class Random:
    sense_count: int
    seed: int

    def scores(self, contexts: Sequence[Context], shared: Any = None) -> Floats:
        """Each draw depends on the instance alone, and so not on its order or its worker."""
        keys = (ascii((self.seed, *context.instance[:4])).encode() for context in contexts)
        draws = [int.from_bytes(blake2b(key, digest_size=8).digest()) % self.sense_count for key in keys]
        return np.asarray((np.array(draws, dtype=int)[:, None] == np.arange(self.sense_count)) / self.sense_count)

    def explain(self, item: Item, context: Context | None, shared: Any = None) -> list[Row]:
        return [{"rule": f"one of {self.sense_count} senses at random, with the seed {self.seed}"}]


def fit_random(material: Material) -> Fit:
    return Fit(Random(len(material.item.senses), material.settings.seed), 0, 0)


def fit_first(material: Material) -> Fit:
    count = len(material.item.senses)
    return Fit(Constant(np.eye(1, count)[0] / count, "the first sense"), 0, 0)


def fit_most_frequent(material: Material) -> Fit:
    targets = material.examples.targets
    shares = targets.sum(axis=0) / max(len(targets), 1)
    return Fit(Constant(shares, "the sense in most training answers"), len(targets), 0)
