"""Turning a learner's scores into the chance that its answer is right (Platt scaling on held-out answers)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ibaraki.learn.material import Bools, Floats, Ints

_PRIOR_EXAMPLES = 10


class Choices(NamedTuple):
    """For each instance: the sense chosen, its score, and its lead over the runner-up."""

    senses: Ints
    top: Floats
    lead: Floats


def choose(scores: Floats) -> Choices:
    # Rounding lets senses with the same evidence tie, so that the first wins on every processor.
    scores = np.round(scores, 6)
    ranked = np.sort(scores, axis=1)
    second = ranked[:, -2] if scores.shape[1] > 1 else 0
    return Choices(scores.argmax(axis=1), ranked[:, -1], ranked[:, -1] - second)


@dataclass(frozen=True)
class Calibration:
    weights: Floats
    accuracy: Mapping[str, float]
    """Each word's held-out accuracy, drawn towards that of all words."""

    def confidence(self, item: str, choices: Choices) -> Floats:
        return _sigmoid(_inputs(choices, np.full(len(choices.top), self.accuracy[item])) @ self.weights)


def calibrate(held_out: Mapping[str, tuple[Choices, Bools]]) -> Calibration | None:
    """From each word's held-out choices and whether they were right. None where there are too few to tell."""
    right = np.concatenate([hits for _, hits in held_out.values()] or [np.zeros(0, bool)]).astype(float)
    if len(right) < _PRIOR_EXAMPLES:
        return None
    prior = _PRIOR_EXAMPLES * (right.sum() + 1) / (len(right) + 2)
    accuracy, rows = {}, []
    for item, (choices, hits) in held_out.items():
        accuracy[item] = float((hits.sum() + prior) / (len(hits) + _PRIOR_EXAMPLES))
        rows.append(_inputs(choices, np.full(len(hits), accuracy[item])))
    inputs = np.vstack(rows)
    weights = np.zeros(inputs.shape[1])
    penalty = 0.1 * np.eye(len(weights))
    for _ in range(25):  # Newton's method for logistic regression
        chance = _sigmoid(inputs @ weights)
        curvature = (inputs.T * (chance * (1 - chance))) @ inputs + penalty
        weights += np.linalg.solve(curvature, inputs.T @ (right - chance) - penalty @ weights)
    return Calibration(weights, accuracy)


def _inputs(choices: Choices, accuracy: Floats) -> Floats:
    top, lead = np.clip(choices.top, -1, 1.5), np.clip(choices.lead, 0, 1.5)
    return np.column_stack([np.ones(len(top)), top, top**2, lead, np.log(accuracy / (1 - accuracy))])


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2))
