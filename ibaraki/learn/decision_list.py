"""Yarowsky's decision list, and the three published systems that are one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ibaraki.learn.clustering import word_groups
from ibaraki.learn.features import order, published
from ibaraki.learn.material import Bools, Fit, Floats, Ints, Labelled, Material, Row
from ibaraki.task.types import Item
from ibaraki.text.tokens import Context

SMOOTHING = 0.1
DEFAULT = "(otherwise)"


def strength(support: Any, against: Any) -> Floats:
    return np.asarray(np.log((support + SMOOTHING) / (against + SMOOTHING)))


@dataclass(frozen=True)
class DecisionList:
    """Rules from the strongest down. The last one, `DEFAULT`, always matches."""

    pos: str
    sense_count: int
    features: tuple[str, ...]
    senses: Ints
    support: Ints
    against: Ints

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {feature: rank for rank, feature in enumerate(self.features)}

    def matching(self, context: Context) -> list[int]:
        """The ranks of the rules that match; the first decides."""
        ranks = self._ranks
        return sorted(ranks[feature] for feature in (*published(context, self.pos), DEFAULT) if feature in ranks)

    def scores(self, contexts: Sequence[Context], shared: Any = None) -> Floats:
        rules = np.array([self.matching(context)[0] for context in contexts], dtype=int)
        scores = np.zeros((len(contexts), self.sense_count))
        support, against = self.support[rules], self.against[rules]
        scores[np.arange(len(rules)), self.senses[rules]] = (support + 1) / (support + against + 2)
        return scores

    def explain(self, item: Item, context: Context | None, shared: Any = None) -> list[Row]:
        return [
            {
                "rank": rank + 1,
                "rule": self.features[rank],
                "sense": item.senses[self.senses[rank]],
                "strength": float(strength(self.support[rank], self.against[rank])),
                "for": int(self.support[rank]),
                "against": int(self.against[rank]),
            }
            for rank in (range(len(self.features)) if context is None else self.matching(context))
        ]


def learn_rules(
    features: Sequence[Sequence[str]], targets: Bools, pos: str, answers: Ints | None = None, sense_count: int = 0
) -> DecisionList:
    """One rule per feature. An example counts in full for each class in its set, and against the others.

    Where the classes are not the senses themselves, `answers` gives each class's sense among `sense_count`.
    """
    names = sorted({feature for row in features for feature in row})
    number = {name: index for index, name in enumerate(names)}
    columns = np.array([number[feature] for row in features for feature in row], dtype=int)
    rows = np.repeat(np.arange(len(features)), [len(row) for row in features])
    counts = np.zeros((len(names) + 1, targets.shape[1]), dtype=int)
    np.add.at(counts, columns, targets[rows].astype(int))
    counts[-1] = targets.sum(axis=0)
    totals = np.append(np.bincount(columns, minlength=len(names)), len(features))

    by_frequency = np.argsort(-counts[-1], kind="stable")  # equal counts go to the class that is commoner overall
    classes = by_frequency[counts[:, by_frequency].argmax(axis=1)]
    support = counts.max(axis=1)
    against = totals - support
    lengths = np.array([order(name) for name in names], dtype=int)
    ranked = np.append(np.lexsort((-lengths, -totals[:-1], -strength(support, against)[:-1])), len(names))
    names.append(DEFAULT)
    return DecisionList(
        pos,
        sense_count or targets.shape[1],
        tuple(names[index] for index in ranked.tolist()),
        (classes if answers is None else answers[classes])[ranked],
        support[ranked],
        against[ranked],
    )


def _fit(material: Material, labelled: Labelled, answers: Ints | None = None) -> Fit:
    pos = material.item.pos
    features = [published(context, pos) for context in labelled.contexts]
    rules = learn_rules(features, labelled.targets, pos, answers, len(material.item.senses))
    return Fit(rules, len(labelled), len(rules.features) - 1)


def fit_records(material: Material) -> Fit:
    """Over the TM's phrases and any labelled examples, with each record a class."""
    return _fit(material, material.phrases + material.examples)


def fit_groups(material: Material) -> Fit:
    """Over the TM's phrases, with each group a class. Labelled examples only decide the groups."""
    members, answers = word_groups(material)
    phrases = Labelled(material.phrases.contexts, material.phrases.targets @ members)
    return _fit(material, phrases, answers)
