"""What a learner is given for one word, and what it gives back."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ibaraki.settings import Settings
from ibaraki.task.types import Item
from ibaraki.text.tokens import Context

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Row = dict[str, str | float | int]


@dataclass(frozen=True)
class Labelled:
    """Analysed examples. `targets[i, s]` says whether sense `s` of the item is acceptable for context `i`."""

    contexts: Sequence[Context]
    targets: Bools

    def __len__(self) -> int:
        return len(self.contexts)

    def __add__(self, other: "Labelled") -> "Labelled":
        return Labelled([*self.contexts, *other.contexts], np.vstack([self.targets, other.targets]))

    def take(self, rows: Ints | Sequence[int]) -> "Labelled":
        return Labelled([self.contexts[row] for row in rows], self.targets[np.asarray(rows, dtype=int)])


@dataclass(frozen=True)
class Material:
    """All that a system may learn one word from. No split, and so no key, can be reached from here."""

    item: Item
    language: str
    examples: Labelled
    phrases: Labelled
    """The TM's phrases, each labelled with its own record."""
    unlabelled: Sequence[Context]
    settings: Settings
    shared: Any = None
    """What the system prepared once for all words."""

    def with_examples(self, rows: Ints | Sequence[int]) -> "Material":
        return replace(self, examples=self.examples.take(rows))


class Learner(Protocol):
    """One word's trained model: a frozen dataclass of plain values and arrays, so that it can be saved."""

    def scores(self, contexts: Sequence[Context], shared: Any) -> Floats:
        """For each context and sense, roughly the chance that the sense is acceptable. The first highest answers."""

    def explain(self, item: Item, context: Context | None, shared: Any) -> list[Row]:
        """The evidence for one context's answer, or for the word as a whole; strongest first."""


class Fit(NamedTuple):
    learner: Learner
    examples: int
    rules: int
    """Rules or features."""
    note: str = ""
    """What was decided for this word, such as why it was not co-trained."""


def targets_of(answers: Sequence[Sequence[str]], senses: Sequence[str]) -> Bools:
    """Answer sets as a matrix. Ids outside `senses` are dropped."""
    column = {sense: index for index, sense in enumerate(senses)}
    targets = np.zeros((len(answers), len(senses)), dtype=bool)
    cells = [row * len(senses) + column[s] for row, answer in enumerate(answers) for s in answer if s in column]
    targets.flat[cells] = True
    return targets


def folds_of(examples: Labelled, count: int, seed: int) -> Ints:
    """Each example's fold. Copies of a sentence share one."""
    texts = [context.instance.text for context in examples.contexts]
    shuffled = sorted(
        set(texts), key=lambda text: (zlib.crc32(ascii((seed, text)).encode()) * 2654435761 % 2**32, text)
    )
    fold = {text: index % count for index, text in enumerate(shuffled)}
    return np.array([fold[text] for text in texts], dtype=int)
