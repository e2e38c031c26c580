"""The `semi` system: ridge regression with induced word vectors, blended with naive Bayes trained by EM."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from ibaraki.language.tokens import Context
from ibaraki.learn.arrays import Floats, Ints
from ibaraki.learn.bayes import Bayes, Described, fit_bayes
from ibaraki.learn.descriptions import described
from ibaraki.learn.linear import Linear, fit_linear, fitted, named_weights
from ibaraki.learn.ridge import leave_one_out, ridge_rows
from ibaraki.learn.training_set import Evidence, Fit, State, TrainingSet
from ibaraki.learn.weights import template_weights
from ibaraki.learn.window import strings_of
from ibaraki.learn.word_vectors import WordVectors
from ibaraki.task.types import Item

FEWEST = 5
"""Examples, or unlabelled sentences, that can be judged by."""
FULL_TRUST = 0.4
"""What an unlabelled sentence counts for in EM, beside an example's 1, when it is of the examples' own kind."""
ALIKE, UNLIKE = 0.65, 0.85
"""Trust falls from full to none as a classifier's AUC in telling examples from unlabelled sentences rises so."""
BLEND = 0.3
"""Naive Bayes' share of the score. Choosing it for each word by cross-validation did no better."""
_COMPARED = 300


@dataclass(frozen=True)
class Semi:
    linear: Linear
    bayes_codes: Ints
    bayes: Bayes
    blend: float

    def _parts(self, contexts: Sequence[Context], vectors: WordVectors) -> tuple[Floats, Floats]:
        """The whole scores, and naive Bayes' scores."""
        features, dense = described(contexts, self.linear.templates, vectors)
        ridge = self.linear.outputs(features, dense)
        bayes = self.bayes.scores(Described(features.matrix(self.bayes_codes).csr(), dense))
        return (1 - self.blend) * ridge + self.blend * bayes, bayes

    def scores(self, contexts: Sequence[Context], shared: Any) -> Floats:
        return self._parts(contexts, shared)[0]

    def explain(self, item: Item, context: Context | None, shared: Any) -> list[Evidence]:
        if context is None:
            return self.linear.explain(item, None)
        scores, bayes = (part[0] for part in self._parts([context], shared))
        sense = int(np.round(scores, 6).argmax())
        reasons = self.linear.reasons(item, context, sense, shared)
        added = {str(row["feature"]): (1 - self.blend) * float(row["weight"]) for row in reasons}
        added["(naive Bayes)"] = self.blend * float(bayes[sense])
        ranked = sorted(added, key=lambda name: -abs(added[name]))
        return [{"feature": name, "sense": item.senses[sense], "weight": added[name]} for name in ranked]

    def state(self) -> State:
        return {
            "linear": self.linear.state(),
            "bayes_codes": self.bayes_codes,
            "bayes": self.bayes.state(),
            "blend": self.blend,
        }

    @classmethod
    def restored(cls, state: State) -> Self:
        linear, bayes = Linear.restored(state["linear"]), Bayes.restored(state["bayes"])
        return cls(linear, state["bayes_codes"], bayes, state["blend"])


def fit_semi(data: TrainingSet) -> Fit:
    if len(data.examples) < FEWEST:
        return fit_linear(data)._replace(note="too few examples to judge raw text by: the linear system answers")
    training, templates = ridge_rows(data), template_weights(data.item.pos, data.spaced, data.settings.without)
    features, dense = described([*training.contexts, *data.unlabelled], templates, data.shared)
    matrix, codes = features.indexed()
    counts = matrix.csr()
    known, unknown = np.split(np.arange(len(dense)), [len(training.contexts)])

    own = matrix.take(known)
    seen, columns = np.unique(own.columns, return_inverse=True)
    own = own._replace(columns=columns, shape=(len(known), len(seen)))
    start = named_weights(data.item, templates, codes[seen])
    weights, dense_weights, prior = fitted(own, dense[known], training, start)
    linear = Linear(templates, codes[seen], weights, prior, tuple(sorted(strings_of(training.contexts))), dense_weights)

    trust = trust_in(counts[known[len(data.phrases) :]], counts[unknown])
    repeated = np.flatnonzero(np.bincount(counts.indices, minlength=len(codes)) > 1)
    both = Described(counts[:, repeated].astype(np.float32), dense.astype(np.float32))
    bayes = fit_bayes(both.take(known), (data.phrases + data.examples).targets, both.take(unknown), trust)
    return Fit(Semi(linear, codes[repeated], bayes, BLEND), len(known), len(seen), _note(trust, len(unknown)))


def trust_in(examples: Any, unlabelled: Any) -> float:
    """What an unlabelled sentence counts for. Text that is easy to tell from the examples has other senses too."""
    if unlabelled.shape[0] < FEWEST:
        return 0.0
    examples, unlabelled = (part[:: -(-part.shape[0] // _COMPARED)] for part in (examples, unlabelled))
    both, count = sparse.vstack([examples, unlabelled]), examples.shape[0]
    is_example = (np.arange(both.shape[0]) < count)[:, None] - count / both.shape[0]
    guessed = leave_one_out((both @ both.T).toarray(), is_example, np.ones(len(is_example)))[:, 0]
    area = (guessed[:count, None] > guessed[count:]).mean()
    return FULL_TRUST * float(np.clip((UNLIKE - area) / (UNLIKE - ALIKE), 0, 1))


def _note(trust: float, sentences: int) -> str:
    if sentences < FEWEST:
        return "too few unlabelled sentences to learn from"
    if trust == FULL_TRUST:
        return "unlabelled sentences trusted fully"
    return "unlabelled sentences trusted in part" if trust else "unlabelled sentences not trusted: unlike the examples"
