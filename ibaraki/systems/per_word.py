"""The built-in systems that train one learner for each word."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, repeat
from typing import Any, NamedTuple, Self

import numpy as np

from ibaraki.errors import InputError
from ibaraki.language.base import Language
from ibaraki.language.contexts import analyse
from ibaraki.language.tokens import Context
from ibaraki.learn.arrays import Bools, Floats
from ibaraki.learn.calibration import Choices, choose
from ibaraki.learn.descriptions import describing_once
from ibaraki.learn.linear import scores_by_word
from ibaraki.learn.settings import Settings
from ibaraki.learn.training_set import Evidence, Fit, Learner
from ibaraki.learn.unlikeness import Familiar, cues_of, familiar_from, unlikeness
from ibaraki.parallel import Workers
from ibaraki.systems.catalogue import find_recipe
from ibaraki.systems.describing import digest
from ibaraki.systems.interface import Decision, Driver, Trial, WordFacts, whole_trial
from ibaraki.systems.lending import Loans, borrowed, loans_of
from ibaraki.systems.training import Trainer, WordTexts, prepare
from ibaraki.task.types import Instance, Item, Task, by_item


class PerWord(Driver):
    def __init__(self, name: str, settings: Settings, workers: Workers = None) -> None:
        recipe = find_recipe(name)
        self.name, self.settings, self.workers = name, settings, workers
        self.uses_groups, self.in_process = "groups" in recipe.uses, recipe.in_process
        self.uses_text = "unlabelled" in recipe.uses
        self.described = {"seed": str(settings.seed)} | ({"without": settings.without} if settings.without else {})
        if self.uses_groups:
            self.described |= {"groups": _described_groups(settings)}
        if recipe.wants_text:
            self.described |= {key: str(value) for key, value in settings.cotraining.items()}
        self.items: Mapping[str, Item] = {}
        self.learners: Mapping[str, Learner] = {}
        self.familiar: Mapping[str, Familiar] = {}
        """What each word's examples are like, where the system was cross-validated for confidences."""
        self.shared: Any = None
        self.language = Language()

    def fit(self, task: Task) -> Self:
        self.attempt(task, [whole_trial(task)], keep=True)
        return self

    def attempt(self, task: Task, trials: Sequence[Trial], keep: bool = False) -> list[list[Decision]]:
        """All of a word's trials are one job, so that its sentences are analysed once."""
        asked = [by_item(trial.asked) for trial in trials]
        wanted = None if keep or find_recipe(self.name).lend else set().union(*asked)
        trainer, words = prepare(task, self.name, self.settings, self.workers, wanted)
        rows: dict[str, list[int]] = {name: [] for name in task.items}
        for row, example in enumerate(task.train):
            rows[example.instance.item].append(row)
        is_taught = np.zeros((len(trials), len(task.train)), dtype=bool)
        for number, trial in enumerate(trials):
            is_taught[number, trial.taught] = True
        taught = {word.item.id: is_taught[:, rows[word.item.id]] for word in words}
        loans = loans_of(trainer, words, taught)
        words = [word for word in words if keep or any(word.item.id in own for own in asked)]
        jobs = ((w, taught[w.item.id], [own.get(w.item.id, []) for own in asked], loans, keep) for w in words)
        done = dict(zip((word.item.id for word in words), trainer.map(_attempt_word, jobs, self.workers), strict=True))

        self.facts = {name: word.facts for name, word in done.items()}
        self.described = {**self.described, **getattr(trainer.shared, "described", {})}
        if keep:
            self.items, self.shared, self.language = task.items, trainer.shared, trainer.language
            self.learners = {name: word.learner for name, word in done.items() if word.learner}
            self.familiar = {name: word.familiar for name, word in done.items() if word.familiar is not None}
        return [
            _in_order(trial.asked, task.items, {name: word.choices[number] for name, word in done.items()})
            for number, trial in enumerate(trials)
        ]

    def decide(self, instances: Sequence[Instance]) -> list[Decision]:
        if not self.learners:
            raise InputError(f"{self.name} has not been fitted. Call fit(task) first.")
        return self.decide_analysed([analyse(instance, self.language) for instance in instances])

    def decide_analysed(self, contexts: Sequence[Context]) -> list[Decision]:
        grouped: dict[str, list[Context]] = {}
        for context in contexts:
            grouped.setdefault(context.instance.item, []).append(context)
        known = grouped.keys() & self.learners.keys()
        scores = scores_by_word(self.learners, {name: grouped[name] for name in grouped if name in known}, self.shared)
        if any(own.shape != (len(grouped[name]), len(self.items[name].senses)) for name, own in scores.items()):
            raise ValueError("a learner does not fit its senses")
        unlike = {
            name: unlikeness(list(map(cues_of, grouped[name])), self.familiar[name])
            for name in known & self.familiar.keys()
        }
        choices = {name: _Chosen(choose(own), unlike.get(name)) for name, own in scores.items()}
        return _in_order([context.instance for context in contexts], self.items, choices)

    def explain(self, item: Item, context: Context | None) -> list[Evidence]:
        return self.learners[item.id].explain(item, context, self.shared)


def _described_groups(settings: Settings) -> str:
    if settings.groups is None:
        return f"train@{settings.threshold}"
    return f"given-{digest([ascii(sorted(settings.groups.items())), str(settings.threshold)])}"


class _Chosen(NamedTuple):
    choices: Choices
    unlike: Floats | None

    def decisions(self, item: Item) -> Iterator[Decision]:
        senses, top, lead, scores = self.choices
        unlike = repeat(Decision(None).unlike) if self.unlike is None else self.unlike.tolist()
        named = map(item.senses.__getitem__, senses.tolist())
        return map(Decision, named, top.tolist(), lead.tolist(), repeat(None), unlike, scores)


class _WordOutcome(NamedTuple):
    learner: Learner | None
    familiar: Familiar | None
    facts: WordFacts
    choices: list[_Chosen | None]


def _attempt_word(
    trainer: Trainer, word: WordTexts, is_taught: Bools, asked: Sequence[Sequence[Instance]], loans: Loans, keep: bool
) -> _WordOutcome:
    """`is_taught[trial, example]` and `asked[trial]` are this word's part of the trials."""
    data, usable = trainer.training_set(word), word.usable()
    contexts = {context.instance: context for context in data.examples.contexts} if len(asked) > 1 else {}

    def analysed(instances: Iterable[Instance]) -> list[Context]:
        return [contexts.get(i) or contexts.setdefault(i, analyse(i, trainer.language)) for i in instances]

    def fitted(trial: int) -> Fit:
        own = data.with_examples(np.flatnonzero(taught[trial])) if len(data.examples) else data
        return trainer.fit(replace(own, borrowed=borrowed(loans, word.item.id, trial)))

    taught = is_taught[:, usable]
    # Only confidences need unlikeness, and they come from a trial on all the examples, followed by folds.
    calibrating = len(asked) > 1 and bool(taught[0].all())
    cues = list(map(cues_of, analysed(word.examples[place].instance for place in usable))) if calibrating else []
    familiar = [familiar_from(compress(cues, own)) for own in taught.tolist()] if calibrating else None
    choices: list[_Chosen | None] = []
    recurring = [*data.phrases.contexts, *data.examples.contexts, *data.unlabelled] if len(asked) > 1 else []
    with describing_once(recurring):
        first = fitted(0)
        for number, instances in enumerate(asked):
            if not instances:
                choices.append(None)
                continue
            fit, own = first, analysed(instances)
            if number and len(data.examples):  # with no examples, every trial learns the same
                fit = fitted(number)
            unlike = unlikeness(list(map(cues_of, own)), familiar[number]) if familiar else None
            choices.append(_Chosen(choose(fit.learner.scores(own, trainer.shared)), unlike))
    facts = WordFacts(first.examples, first.rules, first.note)
    return _WordOutcome(first.learner if keep else None, familiar[0] if familiar and keep else None, facts, choices)


def _in_order(
    instances: Sequence[Instance], items: Mapping[str, Item], choices: Mapping[str, _Chosen | None]
) -> list[Decision]:
    """Each word's choices, dealt back to its instances. A word with none is unanswered."""
    decisions = {name: own.decisions(items[name]) for name, own in choices.items() if own}
    return [next(decisions[i.item]) if i.item in decisions else Decision(None) for i in instances]
