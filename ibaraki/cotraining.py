"""Report B's experiment: labelled examples alone, plain co-training and checked co-training, round by round."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ibaraki.errors import CannotRun, InputError
from ibaraki.evaluation import chosen_items
from ibaraki.experiment import make_settings
from ibaraki.files import PathLike
from ibaraki.grouping import comes_from_key
from ibaraki.learn.cotraining import Cotrainer, cotrainer_for
from ibaraki.learn.cotraining_replay import answers_by_round
from ibaraki.learn.cotraining_rounds import VIEW_NAMES, Schedule, Trace
from ibaraki.learn.features import published
from ibaraki.learn.material import Floats, Ints, targets_of
from ibaraki.parallel import Workers
from ibaraki.report.curves import Curve, curve_frame
from ibaraki.report.signature import signature_of
from ibaraki.report.tables import Cell, Table, render
from ibaraki.task.reading import require_heads
from ibaraki.task.types import Example, Item, Task
from ibaraki.training import Lesson, for_each, lessons, teaching

if TYPE_CHECKING:
    import pandas as pd

SEEDS = 10
MOST_SEEDS = 10_000
METHODS = ("plain", "checked")
_ADDED = ("item", "method", "round", "view", "class", "rule", "sentence", "source")
_RUNS = ("item", "method", "seed", "rounds", "added", "skipped", "labelled only", "last round", "max over rounds")


class Run(NamedTuple):
    """One word, one method and one seed."""

    right: Ints
    """How many of the split's instances are answered rightly after each round, from round 0."""
    added: int
    skipped: int


@dataclass(frozen=True)
class WordRuns:
    item: Item
    labelled: int
    unlabelled: int
    quotas: Mapping[str, int]
    schedule: Schedule
    runs: Mapping[str, Sequence[Run]]
    """For each method, a run per seed."""
    added: Sequence[tuple[Cell, ...]]
    """The first seed's sentences."""
    scored: int = 0
    """The word's instances in the key."""

    def right(self, method: str) -> Ints:
        """`right[seed, round]`. A run that ended early keeps its last figure."""
        runs = self.runs[method]
        width = max(len(run.right) for run in runs)
        return np.array([np.pad(run.right, (0, width - len(run.right)), "edge") for run in runs])

    def figures(self) -> Floats:
        """Right answers for each seed: labelled only, each method's last round, each method's best round."""
        plain, checked = map(self.right, METHODS)
        return np.array([plain[:, 0], plain[:, -1], checked[:, -1], plain.max(axis=1), checked.max(axis=1)], float)


@dataclass(frozen=True, repr=False)
class Cotraining:
    """What `cotrain` found. Without a key there are added sentences, but no accuracies."""

    task: str
    split: str
    seeds: range
    words: Sequence[WordRuns]
    left_out: Mapping[str, str]
    """The words that were not co-trained, and why."""
    groups: str

    def __repr__(self) -> str:
        return render(self.table)

    @property
    def per_word(self) -> pd.DataFrame:
        """Report B's table. Accuracies are means over seeds."""
        return self.table.frame

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each word, method and seed."""
        rows: list[list[Cell]] = []
        for word in self.words:
            for method in METHODS:
                for seed, (right, added, skipped) in zip(self.seeds, word.runs[method], strict=True):
                    accuracies = _shares([right[0], right[-1], right.max()], word.scored)
                    rows.append([word.item.id, method, seed, len(right) - 1, added, skipped, *accuracies])
        return Table("", _RUNS, rows).frame

    @property
    def per_round(self) -> pd.DataFrame:
        """The curves' points."""
        return curve_frame(self.curves)

    @property
    def added(self) -> pd.DataFrame:
        """The sentences that each method added with the first seed, with their round, view, class and rule."""
        return self.added_table.frame

    @property
    def added_table(self) -> Table:
        return Table("Added sentences", _ADDED, [row for word in self.words for row in word.added])

    @property
    def curves(self) -> list[Curve]:
        """Accuracy against rounds: the mean over seeds, in a band from the lowest to the highest."""
        curves = []
        for word in self.words:
            for method in METHODS if word.scored else ():
                right = word.right(method)
                series = (right.mean(axis=0), right.min(axis=0), right.max(axis=0))
                mean, low, high = (tuple((counts / word.scored).tolist()) for counts in series)
                curves.append(Curve(word.item.id, method, "round", tuple(range(len(mean))), mean, low, high))
        return curves

    def plot(self, path: PathLike) -> None:
        from ibaraki.report.plots import plot_curves

        caption = f"{self._title}. Mean and range over {self._seeds}; the dotted line is labelled examples only."
        plot_curves(self.curves, path, {word.item.id: word.item.headword for word in self.words}, caption, start=True)

    @property
    def table(self) -> Table:
        columns = ("item", "word", "L", "U", "labelled only", *METHODS, *(f"{method} max" for method in METHODS))
        rows: list[list[Cell]] = [
            [w.item.id, w.item.headword, w.labelled, w.unlabelled, *_shares(w.figures().mean(axis=1), w.scored)]
            for w in self.words
        ]
        scored = sum(word.scored for word in self.words)
        pooled = np.sum([word.figures() for word in self.words], axis=0)
        footer: list[list[Cell]] = []
        if scored and len(rows) > 1:
            footer.append(["all", "", None, None, *_shares(pooled.mean(axis=1), scored)])
        if scored and len(self.seeds) > 1:
            footer.append(["s.d.", "", None, None, None, *_shares(pooled.std(axis=1, ddof=1)[1:], scored)])
        return Table(self._title, columns, rows, footer, note="\n".join(self._notes(bool(scored))))

    @property
    def _title(self) -> str:
        return f"Co-training on {self.task}, {self.split}" + (" (oracle)" if self.groups == "oracle" else "")

    @property
    def _seeds(self) -> str:
        return f"seeds {self.seeds[0]} to {self.seeds[-1]}" if len(self.seeds) > 1 else f"seed {self.seeds[0]}"

    def _notes(self, scored: bool) -> list[str]:
        notes = [
            f"L, U: labelled and unlabelled sentences. plain, checked: accuracy after the last round, the mean over "
            f"{self._seeds}. s.d.: over seeds, of the row above.",
            "max: the maximum over rounds, picked for each word and seed with this split's key. No user can pick it.",
        ]
        if not scored:
            notes = ["L, U: labelled and unlabelled sentences. There is no key, so nothing is scored."]
        for word in self.words:
            quotas = ", ".join(f"{name} = {quota}" for name, quota in word.quotas.items())
            rounds = max(len(run.right) - 1 for runs in word.runs.values() for run in runs)
            notes.append(f"{word.item.id}: {rounds} round{'s' * (rounds != 1)}; quotas {quotas}.")
        notes += _reasons(self.left_out)
        settings = {"seeds": f"{self.seeds[0]}-{self.seeds[-1]}", "groups": self.groups}
        for name in asdict(Schedule()):
            values = dict.fromkeys(getattr(word.schedule, name) for word in self.words)
            settings[name] = ",".join("all" if value is None else str(value).lower() for value in values)
        return [*notes, signature_of(settings)]


def _shares(counts: Any, total: int) -> list[Cell]:
    return [float(count) / total if total else None for count in counts]


def _reasons(left_out: Mapping[str, str]) -> list[str]:
    return [
        f"{', '.join(item for item in left_out if left_out[item] == reason)}: {reason}."
        for reason in dict.fromkeys(left_out.values())
    ]


def cotrain(
    task: Task,
    split: str | None = None,
    *,
    seeds: int = SEEDS,
    words: Sequence[str] | None = None,
    workers: Workers = None,
    **settings: Any,
) -> Cotraining:
    """Co-train each word of few classes with `seeds` seeds from `seed`, and score every round on a split."""
    if not 1 <= seeds <= MOST_SEEDS:
        raise InputError(f"the number of seeds must be from 1 to {MOST_SEEDS:,}, not {seeds}.")
    chosen = make_settings(task, **settings)
    target = task.split(split) if task.splits or split else None
    gold = target.key.as_dict() if target and target.key else {}
    asked: dict[str, list[Example]] = {}
    if target and gold:
        require_heads(target.instances, target.path)
        for instance in target.instances:
            asked.setdefault(instance.item, []).append(Example(instance, gold.get((instance.item, instance.id), ())))
    wanted = chosen_items(task, words)
    found = [lesson for lesson in lessons(task, "cotrain", chosen, workers) if lesson.item.id in wanted]
    numbers = range(chosen.seed, chosen.seed + seeds)
    scored = Counter(item for item, _ in gold)
    done, left_out = [], {}
    for lesson, word in zip(found, for_each(partial(_word, seeds=numbers), found, workers, asked), strict=True):
        if isinstance(word, str):
            left_out[lesson.item.id] = word
        else:
            done.append(replace(word, scored=scored[lesson.item.id]))
    if not done:
        way_out = "Name a word's classes in task.toml, or give other text with --unlabelled."
        raise CannotRun(" ".join([f"no word of {task.name} can be co-trained.", *_reasons(left_out), way_out]))
    groups = f"train@{chosen.threshold}" if chosen.groups is None else "given"
    if chosen.groups is not None and target and comes_from_key(chosen.groups, task, target):
        groups = "oracle"
    return Cotraining(task.name, target.name if target else "no split", numbers, done, left_out, groups)


def _word(lesson: Lesson, asked: Sequence[Example], *, seeds: range) -> WordRuns | str:
    item = lesson.item
    cotrainer = cotrainer_for(teaching(lesson.material(), lesson.system))
    if isinstance(cotrainer, str):
        return cotrainer
    features = [published(context, item.pos) for context in lesson.analysed([example.instance for example in asked])]
    acceptable = targets_of([example.senses for example in asked], item.senses)
    runs: dict[str, list[Run]] = {method: [] for method in METHODS}
    added = []
    for method in METHODS:
        for seed in seeds:
            trace = cotrainer.trace(seed, checked=method == "checked")
            answers = answers_by_round(*cotrainer.taught(trace), trace, features)
            right = acceptable[np.arange(len(asked)), answers].sum(axis=1)
            runs[method].append(Run(right, len(trace.added), len(trace.skipped)))
            added += _sentences(cotrainer, trace, method) if seed == seeds[0] else []
    plan = cotrainer.plan
    quotas = {name: quota for name, quota in zip(plan.classes.names, plan.quotas, strict=True) if quota}
    return WordRuns(item, len(cotrainer.labelled), len(cotrainer.unlabelled), quotas, plan.schedule, runs, added)


def _sentences(cotrainer: Cotrainer, trace: Trace, method: str) -> list[tuple[Cell, ...]]:
    rows: list[tuple[Cell, ...]] = []
    for pick in trace.added:
        instance = cotrainer.material.unlabelled[pick.instance].instance
        source = f"{instance.source}:{instance.line}" if instance.line else instance.source
        view, label = VIEW_NAMES[pick.view], cotrainer.plan.classes.names[pick.label]
        rows.append((instance.item, method, pick.round, view, label, pick.rule, instance.marked(), source))
    return rows
