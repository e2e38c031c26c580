"""Giving each word its material, and running one job per word on the workers."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from ibaraki.learn.calibration import Choices, choose
from ibaraki.learn.material import Bools, Fit, Labelled, Material, folds_of, targets_of
from ibaraki.parallel import Workers, imap
from ibaraki.settings import Settings
from ibaraki.systems import System, function, runnable
from ibaraki.task.reading import require_heads
from ibaraki.task.types import Example, Instance, Item, Task
from ibaraki.text.analysis import analyse
from ibaraki.text.heads import tm_examples
from ibaraki.text.tokens import Context

FOLDS = 5
Outcome = TypeVar("Outcome")
log = logging.getLogger("ibaraki")


@dataclass(frozen=True)
class Lesson:
    """One word's unanalysed material for one system, small enough to send to a worker."""

    system: System
    item: Item
    language: str
    examples: Sequence[Example]
    unlabelled: Sequence[Instance]
    settings: Settings
    shared: Any

    def analysed(self, instances: Sequence[Instance]) -> list[Context]:
        return [analyse(instance, self.language) for instance in instances]

    def labelled(self, examples: Sequence[Example]) -> Labelled:
        contexts = self.analysed([example.instance for example in examples])
        return Labelled(contexts, targets_of([example.senses for example in examples], self.item.senses))

    def material(self, scored: bool = False) -> Material:
        """With `scored`, it holds the examples even for a system that does not learn from them, to be scored on."""
        uses = self.system.uses
        return Material(
            self.item,
            self.language,
            self.labelled([e for e in self.examples if e.senses] if scored or "train" in uses else []),
            self.labelled(tm_examples(self.item, self.language) if "tm" in uses else []),
            self.analysed(self.unlabelled),
            self.settings,
            self.shared,
        )

    def fit(self, material: Material) -> Fit:
        """The system's learner. Examples that no sense of the inventory fits teach nothing."""
        fit: Fit = function(self.system.fit)(teaching(material, self.system))
        return fit


def teaching(material: Material, system: System) -> Material:
    """The material less the examples that the system may not or cannot learn from."""
    return material.with_examples(np.flatnonzero(material.examples.targets.any(axis=1) & ("train" in system.uses)))


def lessons(task: Task, name: str, settings: Settings, workers: Workers = None) -> list[Lesson]:
    """A lesson for each word that has a sense to answer with."""
    system = runnable(name, task, settings)
    if task.train:
        require_heads([example.instance for example in task.train], task.files.get("train", task.path))
    blind = {split.name: replace(split, key=None) for split in task.splits.values()}
    visible = replace(task, train=task.train if "train" in system.uses else (), splits=blind, files={})
    shared = function(system.prepare)(visible, settings, workers) if system.prepare else None
    examples = task.examples_by_item()
    found = [
        Lesson(system, item, task.language, examples[item.id], (), settings, shared)
        for item in task.items.values()
        if item.senses
    ]
    if senseless := [item.id for item in task.items.values() if not item.senses]:
        log.warning("No sense is known for %s, so %s leaves them unanswered.", ", ".join(senseless), name)
    if "unlabelled" not in system.uses or not task.unlabelled:
        return found
    wanted = for_each(_wants_text, found, workers) if system.wants_text else [True] * len(found)
    items = [lesson.item.id for lesson, wants in zip(found, wanted, strict=True) if wants]
    if not items:
        return found
    from ibaraki.text.mining import unlabelled_instances

    mined = unlabelled_instances(visible, items, system.most_unlabelled, workers)
    return [replace(lesson, unlabelled=mined.get(lesson.item.id, ())) for lesson in found]


def _wants_text(lesson: Lesson) -> bool:
    assert lesson.system.wants_text
    return bool(function(lesson.system.wants_text)(teaching(lesson.material(), lesson.system)))


def for_each(
    job: Callable[..., Outcome], found: Sequence[Lesson], workers: Workers, extra: Mapping[str, Any] | None = None
) -> Iterator[Outcome]:
    """`job(lesson)` for each word in order, or `job(lesson, extra[item])`. A job must be a module's function."""
    calls = ((job, lesson) if extra is None else (job, lesson, extra.get(lesson.item.id, ())) for lesson in found)
    return (
        imap(_call, calls, 1 if found[0].system.in_process else workers, shared=found[0].shared) if found else iter(())
    )


def _call(call: tuple[Any, ...]) -> Any:
    return call[0](*call[1:])


def held_out(lesson: Lesson, material: Material, folds: int = FOLDS) -> tuple[Choices, Bools]:
    """Each example answered by a learner that never saw it, and whether that answer is right."""
    examples = material.examples
    fold = folds_of(examples, folds if "train" in lesson.system.uses else 1, lesson.settings.seed)
    scores = np.zeros(examples.targets.shape)
    for number in np.unique(fold):
        learner = lesson.fit(material.with_examples(np.flatnonzero(fold != number))).learner
        scores[fold == number] = learner.scores(examples.take(np.flatnonzero(fold == number)).contexts, lesson.shared)
    choices = choose(scores)
    return choices, examples.targets[np.arange(len(examples)), choices.senses]
