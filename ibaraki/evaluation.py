"""Evaluating without a test split: cross-validation, and accuracy against the number of labelled examples."""

from __future__ import annotations

import logging
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ibaraki.errors import CannotRun, InputError
from ibaraki.experiment import described_settings, make_settings
from ibaraki.files import PathLike
from ibaraki.learn.calibration import choose
from ibaraki.learn.material import Floats, Ints, Material, folds_of
from ibaraki.parallel import Workers
from ibaraki.report.curves import Curve, curve_frame
from ibaraki.report.signature import signature_of
from ibaraki.report.tables import Cell, Table, render
from ibaraki.systems import runnable
from ibaraki.task.types import Item, Task, find_item
from ibaraki.training import FOLDS, Lesson, for_each, held_out, lessons

if TYPE_CHECKING:
    import pandas as pd

PARTS = (16, 8, 4, 2)
"""A curve's points before the last learn from one part in so many of each fold's training examples."""
DRAWS = 3
ALL = "(all)"
PAYS = 0.01
FEWEST = 10
log = logging.getLogger("ibaraki")


class HeldOut(NamedTuple):
    """One system's held-out answers for one word, or for all. The last point is the plain cross-validation."""

    sizes: Floats
    """How many examples a word was learned from at each point, on average."""
    right: Floats
    """`right[point, example]`: the share of draws in which the example was answered rightly."""

    @property
    def examples(self) -> int:
        return int(self.right.shape[1])

    @property
    def accuracy(self) -> list[float]:
        return [float(share) for share in self.right.mean(axis=1)]

    def last_gain(self) -> tuple[float, float]:
        """What the last doubling of the examples added to accuracy, and its standard error."""
        gains = self.right[-1] - self.right[-2]
        return float(gains.mean()), float(gains.std(ddof=1) / np.sqrt(self.examples))

    def interval(self) -> tuple[Floats, Floats]:
        """Wilson's 95% interval at each point."""
        share, spread = self.right.mean(axis=1), 1.959964**2 / self.examples
        centre, half = share + spread / 2, np.sqrt(spread * share * (1 - share) + spread**2 / 4)
        return np.clip((centre - half) / (1 + spread), 0, share), np.clip((centre + half) / (1 + spread), share, 1)


def outlook(word: HeldOut, everything: HeldOut) -> tuple[float | None, str]:
    """What doubling a word's examples should add to its accuracy, and whether that is worth it.

    One word's own slope is mostly noise. So its errors are taken to fall at the rate at which the last doubling
    cut the errors of all words together.
    """
    if word.examples < FEWEST:
        return None, "too few to tell"
    errors = 1 - word.accuracy[-1]
    gain, doubt = (figure * errors / max(1 - everything.accuracy[-2], 1e-9) for figure in everything.last_gain())
    own_gain, own_doubt = word.last_gain()
    if gain >= max(PAYS, doubt):
        return gain, "yes"
    plainly_rising = min(errors, own_gain - 2 * own_doubt) >= PAYS
    return max(gain, 0.0), "maybe" if gain + doubt >= PAYS or plainly_rising else "no"


@dataclass(frozen=True, repr=False)
class Evaluation:
    """What `cross_validate` or `learning_curve` found."""

    task: str
    items: Mapping[str, Item]
    systems: Mapping[str, Mapping[str, HeldOut]]
    """By system and item, and over all items under `ALL`."""
    folds: int
    signature: str
    curved: bool

    def __repr__(self) -> str:
        return render(self.tables)

    @property
    def per_word(self) -> pd.DataFrame:
        """Each word's cross-validated accuracy, a column per system."""
        return self._accuracy_table().frame

    @property
    def accuracy(self) -> dict[str, float]:
        """Each system's accuracy over all examples."""
        return {name: words[ALL].accuracy[-1] for name, words in self.systems.items()}

    @property
    def per_size(self) -> pd.DataFrame:
        """The curves' points."""
        return curve_frame(self.curves)

    @property
    def advice(self) -> pd.DataFrame:
        """For each system and word, what twice the examples should add, and whether labelling more would pay."""
        import pandas as pd

        self._need_curves()
        frames = [self._curve_table(name).frame.assign(system=name) for name in self.systems]
        return pd.concat(frames, ignore_index=True)

    @property
    def curves(self) -> list[Curve]:
        """Accuracy against the number of examples, in a 95% interval. The curve of all words comes first."""
        self._need_curves()
        curves = []
        for item in [ALL] * (len(self.items) > 1) + list(self.items):
            for name, words in self.systems.items():
                found = words[item]
                x, low, high = (tuple(values.tolist()) for values in (found.sizes, *found.interval()))
                x_name = "labelled examples" + " per word" * (item == ALL)
                curves.append(Curve(item, name, x_name, x, tuple(found.accuracy), low, high))
        return curves

    def plot(self, path: PathLike) -> None:
        from ibaraki.report.plots import plot_curves

        caption = f"{self.task}: {self.folds}-fold cross-validation on the training examples, with 95% intervals."
        plot_curves(self.curves, path, {name: item.headword for name, item in self.items.items()}, caption)

    @property
    def tables(self) -> list[Table]:
        return [self._accuracy_table(), *(self._curve_table(name) for name in self.systems if self.curved)]

    def _need_curves(self) -> None:
        if not self.curved:
            raise InputError("a cross-validation has no curves. Call learning_curve in place of cross_validate.")

    def _start(self, item: str) -> list[Cell]:
        count = next(iter(self.systems.values()))[item].examples
        return ["all", "", count] if item == ALL else [item, self.items[item].headword, count]

    def _accuracy_table(self) -> Table:
        found = self.systems.values()
        *rows, total = ([*self._start(item), *(w[item].accuracy[-1] for w in found)] for item in (*self.items, ALL))
        means = [float(np.mean([words[item].accuracy[-1] for item in self.items])) for words in found]
        footer: list[list[Cell]] = [["mean", "", None, *means], total] if len(rows) > 1 else []
        note = "mean: over words. all: over examples.\n" * bool(footer) + self.signature
        title = f"{self.folds}-fold cross-validation on {self.task}"
        columns = ("item", "word", "examples", *self.systems)
        return Table(title, columns, rows, footer, range(3, len(columns)), note)

    def _curve_table(self, system: str) -> Table:
        words = self.systems[system]
        *rows, total = (
            [*self._start(item), *words[item].accuracy, *outlook(words[item], words[ALL])]
            for item in (*self.items, ALL)
        )
        columns = ("item", "word", "examples", *(f"1/{part}" for part in PARTS), "all", "gain", "label more?")
        note = (
            "1/16 to all: accuracy when learning from that share of each fold's training examples. gain: an estimate "
            "of what twice the examples would add, from the word's errors and the last doubling's effect on all words."
        )
        return Table(f"{system}: accuracy against labelled examples", columns, rows, [total][: len(rows) - 1], (), note)


def cross_validate(
    task: Task,
    systems: str | Sequence[str] = "ibaraki",
    *,
    folds: int = FOLDS,
    words: Sequence[str] | None = None,
    workers: Workers = None,
    **settings: Any,
) -> Evaluation:
    """Answer each training example with a system that never saw it. No split is scored."""
    return _evaluate(task, systems, folds, (), words, workers, settings)


def learning_curve(
    task: Task,
    systems: str | Sequence[str] = "ibaraki",
    *,
    folds: int = FOLDS,
    words: Sequence[str] | None = None,
    workers: Workers = None,
    **settings: Any,
) -> Evaluation:
    """`cross_validate`, and the same again with a half, a quarter, an eighth and a sixteenth of the examples."""
    return _evaluate(task, systems, folds, PARTS, words, workers, settings)


def _evaluate(
    task: Task,
    systems: str | Sequence[str],
    folds: int,
    parts: Sequence[int],
    words: Sequence[str] | None,
    workers: Workers,
    settings: Mapping[str, Any],
) -> Evaluation:
    names = [systems] if isinstance(systems, str) else list(dict.fromkeys(systems))
    if folds < 2 or not names:
        raise InputError("cross-validation needs a system and 2 or more folds.")
    chosen = make_settings(task, **settings)
    items = _labelled_items(task, words)
    for name in names:
        runnable(name, task, chosen)
    signature = {"folds": str(folds)}
    results = {}
    for name in names:
        found = [lesson for lesson in lessons(task, name, chosen, workers) if lesson.item.id in items]
        done = list(for_each(partial(_word, folds=folds, parts=parts), found, workers))
        everything = HeldOut(np.mean([word.sizes for word in done], axis=0), np.hstack([word.right for word in done]))
        results[name] = {**dict(zip(items, done, strict=True)), ALL: everything}
        signature |= described_settings(name, chosen, found)
    return Evaluation(task.name, items, results, folds, signature_of(signature), bool(parts))


def chosen_items(task: Task, words: str | Sequence[str] | None) -> Mapping[str, Item]:
    """The items with these ids or headwords, in the task's order; by default, all."""
    named = {find_item(task.items, word).id for word in ([words] if isinstance(words, str) else words or ())}
    return {name: item for name, item in task.items.items() if name in named or not named}


def _labelled_items(task: Task, words: Sequence[str] | None) -> dict[str, Item]:
    examples, wanted = task.examples_by_item(), chosen_items(task, words)
    items = {
        name: item
        for name, item in wanted.items()
        if item.senses and len({example.instance.text for example in examples[name] if example.senses}) > 1
    }
    if not items:
        raise CannotRun(f"{task.path}: cross-validation needs a word with 2 or more labelled training sentences.")
    if lacking := [name for name in wanted if name not in items]:
        log.warning("Left out, with fewer than 2 labelled sentences: %s.", ", ".join(lacking))
    return items


def _word(lesson: Lesson, *, folds: int, parts: Sequence[int]) -> HeldOut:
    material = lesson.material(scored=True)
    fold = folds_of(material.examples, folds, lesson.settings.seed)
    taught = len(fold) - np.bincount(fold)[fold]
    right = np.tile(held_out(lesson, material, folds)[1].astype(float), (len(parts) + 1, 1))
    if parts and "train" in lesson.system.uses:
        right[:-1] = _with_fewer(lesson, material, fold, parts)
    return HeldOut(np.array([np.ceil(taught / part).mean() for part in (*parts, 1)]), right)


def _with_fewer(lesson: Lesson, material: Material, fold: Ints, parts: Sequence[int]) -> Floats:
    """Each draw's smaller samples lie inside its larger ones, as they would for someone who goes on labelling."""
    right = np.zeros((len(parts), len(fold)))
    generator = random.Random(lesson.settings.seed)
    for number in np.unique(fold):
        asked, others = np.flatnonzero(fold == number), np.flatnonzero(fold != number).tolist()
        held = material.examples.take(asked)
        for _ in range(DRAWS):
            generator.shuffle(others)
            for point, part in enumerate(parts):
                learner = lesson.fit(material.with_examples(sorted(others[: math.ceil(len(others) / part)]))).learner
                senses = choose(learner.scores(held.contexts, lesson.shared)).senses
                right[point, asked] += held.targets[np.arange(len(asked)), senses]
    return right / DRAWS
