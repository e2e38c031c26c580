"""The `linear` system: ridge regression over the wide features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ibaraki.learn.material import Fit, Floats, Ints, Material, Row
from ibaraki.learn.ridge import solve_sparse, training_of
from ibaraki.learn.wide import Features, name_of, wide_features
from ibaraki.learn.window import spelling_of_codes, strings_of
from ibaraki.task.types import Item
from ibaraki.text.tokens import Context

_LISTED = 200


@dataclass(frozen=True)
class Linear:
    pos: str
    language: str
    codes: Ints
    weights: Floats
    """`[feature, sense]`."""
    prior: Floats
    strings: tuple[str, ...]
    """What the codes were made from, to name features by."""

    def features(self, contexts: Sequence[Context]) -> Features:
        return wide_features(contexts, self.pos, self.language)

    def scores(self, contexts: Sequence[Context], shared: Any = None) -> Floats:
        return self.outputs(self.features(contexts))

    def outputs(self, features: Features) -> Floats:
        return features.matrix(self.codes).dot(self.weights) + self.prior

    def explain(self, item: Item, context: Context | None, shared: Any = None) -> list[Row]:
        if context is None:
            senses, weights = self.weights.argmax(axis=1), self.weights.max(axis=1)
            return self._rows(item, senses, weights, np.argsort(-weights, kind="stable")[:_LISTED])
        return self.reasons(item, context, int(np.round(self.scores([context])[0], 6).argmax()))

    def reasons(self, item: Item, context: Context, sense: int) -> list[Row]:
        """What each of a context's features adds to a sense's score, after the sense's prior."""
        matrix = self.features([context]).matrix(self.codes)
        added = np.bincount(matrix.columns, matrix.values, len(self.codes)) * self.weights[:, sense]
        ranked = np.argsort(-np.abs(added), kind="stable")[: np.count_nonzero(added)]
        prior: Row = {"feature": "(prior)", "sense": item.senses[sense], "weight": float(self.prior[sense])}
        return [prior, *self._rows(item, np.full(len(added), sense), added, ranked)]

    def _rows(self, item: Item, senses: Ints, weights: Floats, chosen: Ints) -> list[Row]:
        spelling = spelling_of_codes(self.strings)
        return [
            {
                "feature": name_of(int(self.codes[index]), spelling),
                "sense": item.senses[senses[index]],
                "weight": float(weights[index]),
            }
            for index in chosen
        ]


def fit_linear(material: Material) -> Fit:
    pos, language = material.item.pos, material.language
    training = training_of(material)
    matrix, codes = wide_features(training.contexts, pos, language).indexed()
    weights = matrix.T.dot(solve_sparse(matrix, training.targets, training.noise)).astype(np.float32)
    learner = Linear(pos, language, codes, weights, training.prior, tuple(sorted(strings_of(training.contexts))))
    return Fit(learner, len(training.contexts), len(codes))
