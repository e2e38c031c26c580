"""Which unlabelled sentences to label next, for the `linear` system.

Ridge regression is the mean of a Gaussian process, whose posterior tells how much one more label would narrow down
every other sentence's scores, whatever that label turns out to be (Cohn, Ghahramani and Jordan 1996, "Active learning
with statistical models"). A candidate gains by being in doubt itself, and by informing many others that are in doubt.
Gains are on one scale for all words, so labels go to the words where they pay. A candidate also gains by its
chance of a sense that no example has, which the scores cannot show.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, repeat
from types import MappingProxyType
from typing import NamedTuple, TypeVar

import numpy as np

from ibaraki.learn.arrays import Bools, Floats, Ints
from ibaraki.learn.descriptions import described
from ibaraki.learn.linear import TRUST
from ibaraki.learn.ridge import DIRECT, ridge_rows, solve
from ibaraki.learn.seeking import Clues, Seeker, Sign, clues_of
from ibaraki.learn.training_set import Labelled, TrainingSet
from ibaraki.learn.weights import template_weights

Chosen = TypeVar("Chosen")

# These were chosen by simulation on training examples; benchmarks/labelling.py runs it.
_PRIOR_SPREAD, _PRIOR_EXAMPLES = 1.2, 3
_SHARPNESS = 3.0
_BASE_RATE = 3.0
"""Added to the kernel, since the senses' shares are themselves learnt from the labels."""
_RIVALRY = 0.5
"""Two senses are rivals if their Dice coefficient over the answers is below this. Others are interchangeable."""
_DISCOVERY, _FIRST_DISCOVERY = 0.15, 2.5
"""What a sure new sense is worth for each candidate in the pool: to any word, and to one with one sense so far."""


class Pool(NamedTuple):
    """One word's sentences, labelled or not, with all that does not depend on their labels."""

    data: TrainingSet
    """The sentences are its `unlabelled` ones."""
    kernel: Floats
    """Over the TM's phrases and then the sentences."""
    clues: Clues
    guesses: Mapping[str, Floats] = MappingProxyType({})
    """The strength of each of the analyser's guesses, over the kernel's rows."""


def pool_of(data: TrainingSet, readings: Sequence[Mapping[str, float]]) -> Pool:
    """`readings` are those of each sentence's head."""
    contexts = [*data.phrases.contexts, *data.unlabelled]
    features, pooled = described(contexts, template_weights(data.item.pos, data.spaced), data.shared)
    matrix, guesses = features.indexed()[0].csr(), defaultdict[str, Floats](lambda: np.zeros(len(contexts)))
    for row, context in enumerate(contexts):
        for name, strength in context.guesses.items():
            guesses[name][row] = strength
    kernel = (matrix @ matrix.T).toarray() + pooled @ pooled.T
    return Pool(data, kernel, clues_of(data.unlabelled, readings), dict(guesses))


class Choice(NamedTuple):
    sentence: int
    gain: float
    scores: Floats
    """The `linear` system's, for each sense."""
    sign: Sign


class Selection:
    """A pool's candidates, given the labels so far."""

    def __init__(self, pool: Pool, labelled: Ints, answers: Bools, candidates: Ints) -> None:
        """`answers[i, sense]` are those of the sentence `labelled[i]`. An empty one teaches nothing."""
        self._pool, self._labelled, self._answers, self._candidates = pool, labelled, answers, candidates
        usable, phrases = answers.any(axis=1), len(pool.data.phrases)
        examples = Labelled([pool.data.unlabelled[row] for row in labelled[usable]], answers[usable])
        training = ridge_rows(replace(pool.data, examples=examples))
        kept = spread_over(len(training.noise), DIRECT)
        self._targets, self._noise, self._prior = training.targets[kept], training.noise[kept], training.prior
        self._known = np.concatenate([np.arange(phrases), phrases + labelled[usable]])[kept]
        self._open = phrases + candidates
        votes = np.zeros((len(pool.kernel), answers.shape[1]))  # as `named_weights` gives them
        for sense, name in enumerate(pool.data.item.senses):
            if name in pool.guesses and pool.guesses[name][self._known].any():
                votes[:, sense] = TRUST * pool.guesses[name]
        rest = training._replace(targets=self._targets).less(votes[self._known])
        coefficients = rest.stretch * solve(self._kernel(self._known, self._known), rest.targets, self._noise)
        self.scores: Floats = self._kernel(self._open, self._known) @ coefficients + rest.prior + votes[self._open]
        """`[candidate, sense]`."""

    def ranking(self, likeness: Floats, rare: bool = False) -> Iterator[Choice]:
        """The candidates, best first. Each is chosen as if those before it had been labelled.

        `likeness[sentence, sense]` is to the sense's gloss. With `rare`, only the chance of a new sense counts.
        """
        pool, left = self._pool, np.ones(len(self._candidates), dtype=bool)
        seeker = Seeker(pool.clues, likeness, pool.data.item, self._answers, self._labelled, self._candidates)
        worth = len(left) * (_FIRST_DISCOVERY if seeker.coverage.one_sense else _DISCOVERY)
        narrowing = None if rare else self._narrowing()
        while left.any():
            gains = seeker.chances()
            if narrowing:  # squared, so that only a strong sign draws labels away from the senses that are known
                gains = narrowing.gains() + worth * gains**2
            best = int(np.where(left, gains, -1).argmax())
            yield Choice(int(self._candidates[best]), float(gains[best]), self.scores[best], seeker.sign(best))
            left[best] = False
            seeker.assume(best)
            if narrowing:
                narrowing.assume(best)

    def _kernel(self, rows: Ints, columns: Ints) -> Floats:
        return np.asarray(self._pool.kernel[rows][:, columns])

    def _narrowing(self) -> "_Narrowing":
        inverse = np.linalg.inv(self._kernel(self._known, self._known) + _BASE_RATE + np.diag(self._noise))
        across = self._kernel(self._open, self._known) + _BASE_RATE
        covariance = self._kernel(self._open, self._open) + _BASE_RATE - across @ inverse @ across.T
        misfit = (self._targets * (inverse @ self._targets)).sum()
        # The process's scale for this word. A word whose many answers never vary has a small one, and so little doubt.
        spread = (misfit + _PRIOR_EXAMPLES * _PRIOR_SPREAD) / (max(len(self._known) - 1, 0) + _PRIOR_EXAMPLES)
        lead = _lead(self.scores, self._targets + self._prior)
        return _Narrowing(covariance, np.exp(-_SHARPNESS * lead / np.sqrt(spread * (covariance.diagonal() + 1))))


class _Narrowing:
    """How much each candidate's label would narrow down the scores of those that are in doubt."""

    def __init__(self, covariance: Floats, doubt: Floats) -> None:
        self._covariance, self._doubt = covariance, doubt
        self._variance, self._influence = covariance.diagonal().copy(), doubt @ covariance**2
        # After each choice the covariance loses one outer product. Keeping those apart spares rewriting the matrix.
        self._lost, self._step = np.empty_like(covariance), 0

    def gains(self) -> Floats:
        on_others = np.maximum(self._influence - self._doubt * self._variance**2, 1e-12)
        return np.asarray(self._doubt**2 * on_others / np.sqrt(self._variance + 1))

    def assume(self, best: int) -> None:
        covariance, before = self._covariance, self._lost[: self._step]
        change = (covariance[best] - before[:, best] @ before) / np.sqrt(self._variance[best] + 1)
        weighted = self._doubt * change
        overlap = covariance @ weighted - before @ weighted @ before
        self._influence += change * (change * (weighted @ change) - 2 * overlap)
        self._variance -= change**2
        self._lost[self._step] = change
        self._step += 1


def spread_over(count: int, most: int) -> Ints:
    """Up to `most` of so many places, evenly apart."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(int))


def _lead(scores: Floats, answers: Floats) -> Floats:
    """Each candidate's best score less that of its best rival."""
    if not scores.shape[1]:
        return np.zeros(len(scores))
    together = answers.T @ answers
    sizes = together.diagonal()
    rivals = 2 * together <= _RIVALRY * (sizes[:, None] + sizes)
    np.fill_diagonal(rivals, False)
    return np.asarray(scores.max(axis=1) - np.where(rivals[scores.argmax(axis=1)], scores, 0).max(axis=1))


def best_overall(rankings: Iterable[Iterable[tuple[Chosen, float]]], count: int) -> list[tuple[int, Chosen]]:
    """The `count` best of several words' rankings: the word's place, and the candidate."""
    tagged = (zip(repeat(word), ranked) for word, ranked in enumerate(rankings))
    best = heapq.merge(*tagged, key=lambda entry: -entry[1][1])
    return [(word, candidate) for word, (candidate, _) in islice(best, count)]
