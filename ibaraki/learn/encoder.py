"""The `encoder` system: ridge regression on answer sets, over the head's vector and the wide features together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ibaraki.language.tokens import Context
from ibaraki.learn.arrays import Bools, Floats, unit
from ibaraki.learn.baselines import fit_first
from ibaraki.learn.descriptions import described
from ibaraki.learn.encoder_space import Encodes, Space, nearest, snippets, space_of, translation_rows, vectors_of
from ibaraki.learn.linear import Linear, named_weights
from ibaraki.learn.ridge import phrase_noise, ridge_rows, solve_ridge
from ibaraki.learn.sparse import Sparse
from ibaraki.learn.training_set import Evidence, Fit, State, TrainingSet
from ibaraki.learn.weights import template_weights
from ibaraki.task.types import Item

SPARSE_WEIGHT = 1.2
"""The wide features' kernel, on average, beside a cosine of vectors."""
NOISE, PHRASE_NOISE = 0.5, 0.1
BORROWED_WEIGHT, TOO_FEW = 0.25, 10
"""The kernel along other words' directions, on average. A few directions mislead, so it is 0 up to so many."""


@dataclass(frozen=True)
class Contextual:
    sparse: Linear
    space: Space
    weights: Floats
    """`[unit of the vector, sense]`."""
    vectors: Floats
    """Of the phrases, then the labelled examples. These, their answers and their texts are kept to explain with."""
    answers: Bools
    texts: tuple[str, ...]

    def __post_init__(self) -> None:
        (rows, senses), width = self.answers.shape, len(self.space.mean)
        shapes = self.vectors.shape, self.weights.shape, len(self.texts), self.sparse.weights.shape
        if shapes != ((rows, width), (width, senses), rows, (len(self.sparse.codes), senses)):
            raise ValueError("the parts of a learner do not fit")

    def scores(self, contexts: Sequence[Context], shared: Encodes) -> Floats:
        if not contexts:
            return np.zeros((0, self.answers.shape[1]))
        return self.sparse.scores(contexts) + self.space.place(vectors_of(contexts, shared)) @ self.weights

    def explain(self, item: Item, context: Context | None, shared: Encodes) -> list[Evidence]:
        """A context's nearest examples; for the word, each sense's most typical example, commonest sense first."""
        rows, counts = self.space.place(self.vectors), self.answers.sum(axis=0)
        if context is None:
            likeness = np.where(self.answers, rows @ unit(self.answers.T @ rows).T, -np.inf)
            return [
                {"example": self.texts[likeness[:, s].argmax()], "sense": item.senses[s], "examples": int(counts[s])}
                for s in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            ]
        # Of an example's answer set, the sense that is best for this context.
        shown = np.where(self.answers, self.scores([context], shared).round(6), -np.inf).argmax(axis=1)
        similarity = rows @ self.space.place(vectors_of([context], shared))[0]
        return nearest(similarity, self.texts, [item.senses[sense] for sense in shown])

    def state(self) -> State:
        return {
            "linear": self.sparse.state(),
            "mean": self.space.mean,
            "scale": self.space.scale,
            "weights": self.weights,
            "vectors": self.vectors,
            "answers": self.answers,
            "texts": self.texts,
        }

    @classmethod
    def restored(cls, state: State) -> Self:
        linear, space = Linear.restored(state["linear"]), Space(state["mean"], state["scale"])
        return cls(linear, space, state["weights"], state["vectors"], state["answers"], state["texts"])


def direction_of(data: TrainingSet) -> Floats | None:
    """The direction that tells the word's commonest sense from the rest, if the examples show one.

    Other words often differ along it too: as noun and verb, or as a word alone and a part of a compound.
    """
    commonest = data.examples.targets[:, data.examples.targets.sum(axis=0).argmax(), None]
    if commonest.all():
        return None
    vectors, none = vectors_of(data.examples.contexts, data.shared), np.zeros(0, int)
    rows, noise = space_of(vectors).place(vectors), np.full(len(vectors), NOISE * data.settings.label_noise)
    no_features = Sparse(none, none, np.zeros(0), (len(rows), 0))
    return np.ravel(rows.T @ solve_ridge(no_features, commonest - commonest.mean(), noise, rows)).astype(np.float32)


def _scaled_directions(borrowed: Sequence[Floats], rows: Floats) -> Floats:
    """`[unit of the vector, direction]`, of such length that the rows' kernel along them has its weight."""
    directions = np.reshape(borrowed, (len(borrowed), rows.shape[1])).T
    weight = BORROWED_WEIGHT * (1 - TOO_FEW / max(len(borrowed), TOO_FEW))
    return np.asarray(directions * np.sqrt(weight * len(rows) / max(np.square(rows @ directions).sum(), 1e-9)))


def fit_encoder(data: TrainingSet) -> Fit:
    templates = template_weights(data.item.pos, data.spaced)
    training = ridge_rows(data)
    if not training.contexts:
        return fit_first(data)._replace(note="nothing to learn from")
    vectors = vectors_of(training.contexts, data.shared)
    space = space_of(vectors)
    matrix, codes = described(training.contexts, templates, None).features.indexed()
    # With few rows, ridge regression stays so near the senses' shares that it seldom answers a rare sense.
    training = training._replace(targets=training.targets * (1 + len(vectors) ** -0.5))
    sparse_weights = named_weights(data.item, templates, codes)
    training = training.less(matrix.dot(sparse_weights))
    scale = (SPARSE_WEIGHT * len(vectors) / (matrix.values**2).sum()) ** 0.5
    # The translations follow as rows with no sparse features. Each stands for what its record's phrases stand for.
    translated, records = translation_rows(data, space)
    shown = records @ data.phrases.targets.T
    translated, shown = translated[shown.any(axis=1)], shown[shown.any(axis=1)]
    meant = shown @ training.targets[: len(data.phrases)] / shown.sum(axis=1, keepdims=True)
    rows = np.vstack([space.place(vectors), translated])
    matrix = matrix._replace(values=matrix.values * scale, shape=(len(rows), len(codes)))
    of_examples = NOISE * data.settings.label_noise
    noise = np.repeat(
        [phrase_noise(data, PHRASE_NOISE, NOISE), of_examples, of_examples + SPARSE_WEIGHT],
        [len(data.phrases), len(data.examples), len(translated)],
    )
    directions = _scaled_directions(data.borrowed, rows)
    along = rows @ directions
    targets = training.stretch * np.vstack([training.targets, meant])
    coefficients = solve_ridge(matrix, targets, noise, np.hstack([rows, along]))
    sparse_weights += scale * matrix.T.dot(coefficients)
    learner = Contextual(
        Linear(templates, codes, sparse_weights.astype(np.float32), training.prior, ()),
        space,
        (rows.T @ coefficients + directions @ (along.T @ coefficients)).astype(np.float32),
        vectors,
        (data.phrases + data.examples).targets,
        snippets(training.contexts, data.spaced),
    )
    return Fit(learner, len(vectors), len(codes) + vectors.shape[1])
