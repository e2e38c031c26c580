"""The `encoder` system: ridge regression on answer sets, over the head's vector and the wide features together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ibaraki.learn.baselines import fit_first
from ibaraki.learn.encoder_space import Encodes, Space, nearest, snippets, space_of, translation_rows, unit, vectors_of
from ibaraki.learn.linear import Linear
from ibaraki.learn.material import Bools, Fit, Floats, Labelled, Material, Row, targets_of
from ibaraki.learn.ridge import DIRECT, solve, training_of
from ibaraki.learn.sparse import Sparse
from ibaraki.learn.wide import wide_features
from ibaraki.task.types import Instance, Item
from ibaraki.text.analysis import analyse
from ibaraki.text.heads import find_head
from ibaraki.text.tokens import Context

SPARSE_WEIGHT = 0.6
"""The wide features' kernel, on average, beside a cosine of vectors."""
NOISE, PHRASE_NOISE = 0.25, 0.1

_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|「([^「」]+)」')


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

    def explain(self, item: Item, context: Context | None, shared: Encodes) -> list[Row]:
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


def gloss_phrases(item: Item, language: str) -> Labelled:
    """Each gloss after its headword, and each example that it quotes, labelled with its sense."""
    found = []
    for sense, gloss in item.glosses.items():
        if sense in item.senses and gloss:
            found.append(Instance(item.id, sense, f"{item.headword}: {gloss}", 0, len(item.headword)))
            for quoted in map("".join, _QUOTED.findall(gloss)):
                if span := find_head(quoted, item.headword, language):
                    found.append(Instance(item.id, sense, quoted, *span))
    contexts = [analyse(instance, language) for instance in found]
    return Labelled(contexts, targets_of([(instance.id,) for instance in found], item.senses))


def fit_encoder(material: Material) -> Fit:
    pos, language = material.item.pos, material.language
    material = replace(material, phrases=material.phrases + gloss_phrases(material.item, language))
    training = training_of(material)
    if not training.contexts:
        return fit_first(material)._replace(note="nothing to learn from")
    vectors = vectors_of(training.contexts, material.shared)
    space = space_of(vectors)
    matrix, codes = wide_features(training.contexts, pos, language).indexed()
    scale = (SPARSE_WEIGHT * len(vectors) / (matrix.values**2).sum()) ** 0.5
    # The translations follow as rows with no sparse features. Each stands for what its record's phrases stand for.
    english, records = translation_rows(material, space)
    shown = records @ material.phrases.targets.T
    english, shown = english[shown.any(axis=1)], shown[shown.any(axis=1)]
    meant = shown @ training.targets[: len(material.phrases)] / shown.sum(axis=1, keepdims=True)
    rows = np.vstack([space.place(vectors), english])
    matrix = matrix._replace(values=matrix.values * scale, shape=(len(rows), len(codes)))
    noise = np.repeat(
        [PHRASE_NOISE, NOISE, NOISE + SPARSE_WEIGHT], [len(material.phrases), len(material.examples), len(english)]
    )
    coefficients = solve_together(rows, matrix, np.vstack([training.targets, meant]), noise)
    learner = Contextual(
        Linear(pos, language, codes, (scale * matrix.T.dot(coefficients)).astype(np.float32), training.prior, ()),
        space,
        (rows.T @ coefficients).astype(np.float32),
        vectors,
        (material.phrases + material.examples).targets,
        snippets(training.contexts, language),
    )
    return Fit(learner, len(vectors), len(codes) + vectors.shape[1])


def solve_together(dense: Floats, sparse: Sparse, targets: Floats, noise: Floats) -> Floats:
    """`ridge.solve` for the sum of two kernels, which is never formed for a word with very many examples."""
    if len(noise) <= DIRECT:
        return solve(dense @ dense.T + sparse.gram(), targets, noise)
    from scipy.sparse.linalg import LinearOperator, cg

    def times(flat: Floats) -> Floats:
        columns = flat.reshape(targets.shape)
        return (dense @ (dense.T @ columns) + sparse.dot(sparse.T.dot(columns)) + noise[:, None] * columns).ravel()

    system = LinearOperator((targets.size, targets.size), times, dtype=float)
    return np.asarray(cg(system, targets.ravel(), rtol=1e-5)[0]).reshape(targets.shape)
