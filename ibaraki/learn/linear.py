"""The `linear` system: ridge regression over the wide features and sums of word vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np

from ibaraki.language.tokens import Context
from ibaraki.learn.arrays import Floats, Ints
from ibaraki.learn.descriptions import ByContext, described
from ibaraki.learn.ridge import RidgeRows, ridge_rows, solve_ridge
from ibaraki.learn.sparse import Sparse
from ibaraki.learn.training_set import Evidence, Fit, Learner, State, TrainingSet
from ibaraki.learn.weights import template_weights
from ibaraki.learn.wide import Features, guess_feature, name_of
from ibaraki.learn.window import spelling_of_codes, strings_of
from ibaraki.learn.word_vectors import WordVectors, slots_of
from ibaraki.task.types import Item

_LISTED = 200
_MANY = 20
"""With so many contexts, a word gains nothing from being described together with others."""
TRUST = 0.9
"""What a guess of strength 1 adds to the score of the sense that it names, before any example is seen."""


@dataclass(frozen=True)
class Linear:
    templates: Mapping[str, float]
    """The weight of each template of features."""
    codes: Ints
    weights: Floats
    """`[feature, sense]`."""
    prior: Floats
    strings: tuple[str, ...]
    """What the codes were made from, to name features by."""
    vector_weights: Floats | None = None
    """`[unit of the pooled vectors, sense]`, where the system has word vectors."""

    def scores(self, contexts: Sequence[Context], shared: WordVectors | None = None) -> Floats:
        return self.outputs(*described(contexts, self.templates, shared))

    def outputs(self, features: Features, pooled: Floats) -> Floats:
        outputs = features.matrix(self.codes).dot(self.weights) + self.prior
        return outputs if self.vector_weights is None else outputs + pooled @ self.vector_weights

    def explain(self, item: Item, context: Context | None, shared: WordVectors | None = None) -> list[Evidence]:
        if context is None:
            senses, weights = self.weights.argmax(axis=1), self.weights.max(axis=1)
            return self._rows(item, senses, weights, np.argsort(-weights, kind="stable")[:_LISTED])
        return self.reasons(item, context, int(np.round(self.scores([context], shared)[0], 6).argmax()), shared)

    def reasons(self, item: Item, context: Context, sense: int, vectors: WordVectors | None) -> list[Evidence]:
        """What each of a context's features adds to a sense's score, after the sense's prior."""
        features, pooled = described([context], self.templates, vectors)
        matrix = features.matrix(self.codes)
        added = np.bincount(matrix.columns, matrix.values, len(self.codes)) * self.weights[:, sense]
        rows = self._rows(item, np.full(len(added), sense), added, np.flatnonzero(added))
        if self.vector_weights is not None and (slots := slots_of(self.templates)):
            sums = (pooled[0] * self.vector_weights[:, sense]).reshape(len(slots), -1).sum(axis=1).tolist()
            named = zip(slots, sums, strict=True)
            rows += [{"feature": f"({name})", "sense": item.senses[sense], "weight": own} for name, own in named if own]
        prior: Evidence = {"feature": "(prior)", "sense": item.senses[sense], "weight": float(self.prior[sense])}
        return [prior, *sorted(rows, key=lambda row: -abs(float(row["weight"])))]

    def _rows(self, item: Item, senses: Ints, weights: Floats, chosen: Ints) -> list[Evidence]:
        spelling = spelling_of_codes(self.strings)
        return [
            {
                "feature": name_of(int(self.codes[index]), list(self.templates), spelling),
                "sense": item.senses[senses[index]],
                "weight": float(weights[index]),
            }
            for index in chosen
        ]

    def state(self) -> State:
        return {
            "templates": self.templates,
            "codes": self.codes,
            "weights": self.weights,
            "prior": self.prior,
            "strings": self.strings,
            "vector_weights": self.vector_weights,
        }

    @classmethod
    def restored(cls, state: State) -> Self:
        parts = state["templates"], state["codes"], state["weights"], state["prior"], state["strings"]
        return cls(*parts, state.get("vector_weights"))


def scores_by_word(
    learners: Mapping[str, Learner], contexts: Mapping[str, Sequence[Context]], shared: Any
) -> dict[str, Floats]:
    """Each word's learner's scores. Describing contexts has a fixed cost, which words with the same templates share."""
    scores: dict[str, Floats] = {}
    alike: dict[tuple[tuple[str, float], ...], dict[str, Linear]] = {}
    for name, own in contexts.items():
        if isinstance(learner := learners[name], Linear) and len(contexts) > 1 and len(own) < _MANY:
            alike.setdefault(tuple(learner.templates.items()), {})[name] = learner
        else:
            scores[name] = learner.scores(own, shared)
    for templates, words in alike.items():
        whole = ByContext(described([each for name in words for each in contexts[name]], dict(templates), shared))
        bounds = accumulate((len(contexts[name]) for name in words), initial=0)
        for name, (start, stop) in zip(words, pairwise(bounds), strict=True):
            scores[name] = words[name].outputs(*whole.take(np.arange(start, stop)))
    return scores


def fit_linear(data: TrainingSet) -> Fit:
    templates = template_weights(data.item.pos, data.spaced, data.settings.without)
    training = ridge_rows(data)
    features, pooled = described(training.contexts, templates, data.shared)
    matrix, codes = features.indexed()
    weights, vector_weights, prior = fitted(matrix, pooled, training, named_weights(data.item, templates, codes))
    strings = tuple(sorted(strings_of(training.contexts)))
    return Fit(Linear(templates, codes, weights, prior, strings, vector_weights), len(training.contexts), len(codes))


def fitted(matrix: Sparse, pooled: Floats, training: RidgeRows, start: Floats) -> tuple[Floats, Floats, Floats]:
    """The weights of the features and of the pooled vectors, and the prior. Those of the features begin at `start`."""
    training = training.less(matrix.dot(start)) if start.any() else training
    coefficients = training.stretch * solve_ridge(matrix, training.targets, training.noise, pooled)
    weights, vector_weights = start + matrix.T.dot(coefficients), pooled.T @ coefficients
    return weights.astype(np.float32), vector_weights.astype(np.float32), training.prior


def named_weights(item: Item, templates: Mapping[str, float], codes: Ints) -> Floats:
    """The weights that learning starts from: the analyser's guess こう speaks for the sense that is named こう."""
    named = np.equal.outer(codes, [guess_feature(sense, templates) for sense in item.senses])
    return np.asarray(named * TRUST / (templates["guess"] or 1) ** 0.5)
