"""The `encoder-tm` system: the TM and raw text, with no labelled example and no gold.

A sentence votes for the records whose phrases and translations it resembles. The unlabelled sentences nearest to it
vote too, so that a common use outweighs a chance likeness. Records that translate the head alike pool their votes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ibaraki.learn.baselines import fit_first
from ibaraki.learn.encoder_space import (
    Encodes,
    Space,
    nearest,
    own_centre,
    snippets,
    space_of,
    translation_rows,
    unit,
    vectors_of,
)
from ibaraki.learn.gold_free import gold_free_groups
from ibaraki.learn.material import Bools, Fit, Floats, Material, Row, targets_of
from ibaraki.task.types import Item
from ibaraki.text.tokens import Context

SHARPNESS = 12.0
"""What cosines are multiplied by before a softmax turns them into votes."""
NEIGHBOURS = 0.6
"""The unlabelled sentences' share of the vote."""
TRANSLATION = 2.0
"""The weight of a record's English side, where its phrase has 1."""
_OWN = 0.01
"""A record's own votes count a little more than its group's, and so choose within the group."""
_LEAST_UNLABELLED = 10


@dataclass(frozen=True)
class Voting:
    space: Space
    """Of running text."""
    phrases: Floats
    """Each phrase and its translation, as one point of the space."""
    records: Bools
    """`[phrase, sense]`."""
    texts: tuple[str, ...]
    together: Bools
    """`[sense, sense]`: whether they share a group."""
    unlabelled: Floats
    votes: Floats
    """`[unlabelled sentence, sense]`."""

    def __post_init__(self) -> None:
        (rows, senses), width = self.records.shape, len(self.space.mean)
        shapes = self.phrases.shape, len(self.texts), self.together.shape, self.unlabelled.shape, self.votes.shape[1]
        if shapes != ((rows, width), rows, (senses, senses), (len(self.votes), width), senses):
            raise ValueError("the parts of a learner do not fit")

    @cached_property
    def _unlabelled(self) -> Floats:
        return self.space.place(self.unlabelled)

    def direct_votes(self, rows: Floats) -> Floats:
        """Each row's vote, shared among the records. One with several phrases gets no more for that."""
        votes = _softmax(rows @ self.phrases.T) @ (self.records / np.maximum(self.records.sum(axis=0), 1))
        return np.asarray(votes / votes.sum(axis=1, keepdims=True))

    def scores(self, contexts: Sequence[Context], shared: Encodes) -> Floats:
        if not contexts:
            return np.zeros((0, len(self.together)))
        rows = self.space.place(vectors_of(contexts, shared))
        votes = self.direct_votes(rows)
        if len(self.votes):
            votes = (1 - NEIGHBOURS) * votes + NEIGHBOURS * _softmax(rows @ self._unlabelled.T) @ self.votes
        return np.asarray((1 - _OWN) * votes @ self.together + _OWN * votes)

    def explain(self, item: Item, context: Context | None, shared: Encodes) -> list[Row]:
        """A context's nearest phrases; for the word, each phrase with its group's share of the raw text."""
        senses = self.records.argmax(axis=1)
        if context is not None:
            similarity = self.phrases @ self.space.place(vectors_of([context], shared))[0]
            return nearest(similarity, self.texts, [item.senses[sense] for sense in senses])
        shares = ((self.votes if len(self.votes) else self.records).mean(axis=0) @ self.together)[senses]
        return [
            {"example": self.texts[index], "sense": item.senses[senses[index]], "share": float(shares[index])}
            for index in np.argsort(-shares.round(6), kind="stable")
        ]


def _softmax(cosines: Floats) -> Floats:
    weights = np.exp(SHARPNESS * cosines)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def propagated(rows: Floats, votes: Floats) -> Floats:
    """Where the votes settle when each row keeps taking its neighbours' (Zhou et al. 2004, label spreading)."""
    cosines = rows @ rows.T
    np.fill_diagonal(cosines, -np.inf)
    return np.linalg.solve(np.eye(len(rows)) - NEIGHBOURS * _softmax(cosines), (1 - NEIGHBOURS) * votes)


def fit_encoder_tm(material: Material) -> Fit:
    item, contexts = material.item, material.phrases.contexts
    if not contexts:
        return fit_first(material)._replace(note="no TM phrase holds the word")
    phrases = vectors_of(contexts, material.shared)
    enough = len(material.unlabelled) >= _LEAST_UNLABELLED
    unlabelled = vectors_of(material.unlabelled, material.shared) if enough else phrases[:0]
    members = targets_of(gold_free_groups(item, material.language), item.senses)
    space = space_of(unlabelled if enough else phrases)
    english, records = translation_rows(material, space)
    learner = Voting(
        space,
        unit(own_centre(space, phrases) + TRANSLATION * (material.phrases.targets @ records.T) @ english).astype(
            np.float32
        ),
        material.phrases.targets,
        snippets(contexts, material.language),
        members.T @ members,
        unlabelled[:0],
        np.zeros((0, len(item.senses))),
    )
    if not enough:
        return Fit(learner, len(contexts), len(members), "too little raw text: the TM alone")
    rows = space.place(unlabelled)
    votes = propagated(rows, learner.direct_votes(rows))
    return Fit(replace(learner, unlabelled=unlabelled, votes=votes), len(contexts), len(members))
