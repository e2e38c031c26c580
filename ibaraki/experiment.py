"""Training a system on a task, and running it on a split."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple

from ibaraki.errors import CannotRun, InputError, unknown
from ibaraki.grouping import cluster_split, comes_from_key, read_groups
from ibaraki.learn.calibration import Calibration, Choices, calibrate, choose
from ibaraki.learn.material import Bools, Fit
from ibaraki.model import Model, answers_of, check_confidence
from ibaraki.parallel import Workers
from ibaraki.settings import Settings
from ibaraki.submission import Submission, WordFacts
from ibaraki.systems import find_system
from ibaraki.task.reading import require_heads
from ibaraki.task.types import Instance, Task, by_item
from ibaraki.text.heads import spellings
from ibaraki.training import Lesson, for_each, held_out, lessons


class _Word(NamedTuple):
    fit: Fit | None
    facts: WordFacts
    choices: Choices | None
    held_out: tuple[Choices, Bools] | None


def _learn(lesson: Lesson, instances: Sequence[Instance] = (), *, calibrated: bool, keep: bool) -> _Word:
    material = lesson.material(scored=calibrated)
    fit = lesson.fit(material)
    return _Word(
        fit if keep else None,
        WordFacts(fit.examples, fit.rules, fit.note),
        choose(fit.learner.scores(lesson.analysed(instances), lesson.shared)) if instances else None,
        held_out(lesson, material) if calibrated else None,
    )


def _calibration(found: Sequence[Lesson], words: Sequence[_Word]) -> Calibration | None:
    return calibrate({lesson.item.id: w.held_out for lesson, w in zip(found, words, strict=True) if w.held_out})


def make_settings(task: Task, **given: Any) -> Settings:
    """`Settings` from keywords. `groups` may be the path of a groups file."""
    names = [field.name for field in fields(Settings)]
    for name in given.keys() - names:
        raise unknown("setting", name, names)
    if given.get("groups") is not None and not hasattr(given["groups"], "items"):
        given["groups"] = read_groups(given["groups"], task.items)
    settings = Settings(**{name: value for name, value in given.items() if value is not None})
    if settings.seed < 0 or not 0 < settings.threshold <= 1:
        raise InputError("the seed must be 0 or more, and the threshold above 0 and at most 1.")
    return settings


def described_settings(name: str, settings: Settings, found: Sequence[Lesson]) -> dict[str, str]:
    """The settings that this system's answers depend on."""
    described = {"seed": str(settings.seed)}
    if "groups" in find_system(name).uses:
        digest = zlib.crc32(ascii(sorted((settings.groups or {}).items())).encode())
        described["groups"] = f"train@{settings.threshold}" if settings.groups is None else f"given-{digest:08x}"
    if name.startswith("cotrain"):
        described |= {key: str(value) for key, value in settings.cotraining.items()}
    return described | getattr(found[0].shared, "described", {})


def train(
    task: Task, system: str = "ibaraki", *, calibrated: bool = True, workers: Workers = None, **settings: Any
) -> Model:
    """Train a system on every word. Confidences are calibrated by cross-validation on the training examples."""
    chosen = make_settings(task, **settings)
    found = lessons(task, system, chosen, workers)
    words = list(for_each(partial(_learn, calibrated=calibrated, keep=True), found, workers))
    return Model(
        system,
        task.name,
        task.language,
        {lesson.item.id: lesson.item for lesson in found},
        {lesson.item.id: spellings(lesson.item, lesson.examples, task.language) for lesson in found},
        {lesson.item.id: word.fit for lesson, word in zip(found, words, strict=True) if word.fit},
        found[0].shared,
        _calibration(found, words),
        described_settings(system, chosen, found),
    )


def run(
    task: Task,
    system: str = "ibaraki",
    split: str | None = None,
    *,
    weights: bool = False,
    min_confidence: float | None = None,
    oracle: bool = False,
    workers: Workers = None,
    **settings: Any,
) -> Submission:
    """Train a system and answer a split. With `oracle`, records are grouped by that split's own key."""
    target, chosen = task.split(split), make_settings(task, **settings)
    require_heads(target.instances, target.path)
    if "groups" not in find_system(system).uses:
        oracle = False
    elif oracle:
        chosen = replace(chosen, groups=cluster_split(task, target, chosen.threshold))
    elif chosen.groups is not None:
        oracle = comes_from_key(chosen.groups, task, target)
    check_confidence(min_confidence)

    calibrated = weights or min_confidence is not None
    found, instances = lessons(task, system, chosen, workers), by_item(target.instances)
    words = list(for_each(partial(_learn, calibrated=calibrated, keep=False), found, workers, instances))
    calibration = _calibration(found, words)
    if calibrated and calibration is None:
        raise CannotRun(f"{system} has no confidences on {task.name}: they need 10 or more labelled examples.")
    answers = [
        answer
        for lesson, word in zip(found, words, strict=True)
        if word.choices
        for answer in answers_of(lesson.item, instances[lesson.item.id], word.choices, calibration)
        if min_confidence is None or answer.confidence >= min_confidence
    ]
    described = described_settings(system, chosen, found)
    described |= {"groups": "oracle"} if oracle else {}
    described |= {"weights": "yes"} if weights else {}
    described |= {} if min_confidence is None else {"min-confidence": str(min_confidence)}
    facts = {lesson.item.id: word.facts for lesson, word in zip(found, words, strict=True)}
    return Submission(task.name, target.name, system, answers, facts, described, oracle, weights)
