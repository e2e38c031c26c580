"""The table of named systems. Each is a choice of data and a learner; adding one is one entry here."""

from __future__ import annotations

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from ibaraki.errors import CannotRun, unknown

if TYPE_CHECKING:
    from ibaraki.settings import Settings
    from ibaraki.task.types import Task


@dataclass(frozen=True)
class System:
    """Functions are named as `module:function` within the package, and imported when the system runs."""

    summary: str
    fit: str
    """`Material -> Fit`, for one word."""
    uses: tuple[str, ...] = ()
    """Which of train, tm, unlabelled and groups it is given. It sees nothing else."""
    needs: tuple[str, ...] = ()
    """Which of those it cannot do without."""
    prepare: str | None = None
    """`(Task, Settings, Workers) -> shared`, once for all words. The task holds no key."""
    wants_text: str | None = None
    """`Material -> bool`: whether this word's unlabelled sentences are worth mining. By default they are."""
    most_unlabelled: int | None = None
    """Unlabelled sentences per word; a fixed sample is taken of more."""
    in_process: bool = False
    """Whether it spreads its own work over the cores, so that words take turns."""


_EVERYTHING = ("train", "tm", "unlabelled")

SYSTEMS = {
    "random": System("a sense at random", "learn.baselines:fit_random"),
    "first": System("the first record or sense", "learn.baselines:fit_first"),
    "mfs": System("the most frequent sense", "learn.baselines:fit_most_frequent", ("train",), ("train",)),
    "tm": System("a decision list from the TM alone", "learn.decision_list:fit_records", ("tm",), ("tm",)),
    "tm-clustered": System(
        "the same over groups of records", "learn.decision_list:fit_groups", ("tm", "train", "groups"), ("tm", "groups")
    ),
    "ibaraki": System(
        "a decision list from the TM and labelled examples",
        "learn.decision_list:fit_records",
        ("tm", "train"),
        ("train",),
    ),
    "cotrain-plain": System(
        "the same, with co-training for nouns of few classes",
        "learn.cotraining:fit_plain",
        (*_EVERYTHING, "groups"),
        ("train", "unlabelled"),
        wants_text="learn.cotraining:wants_text",
    ),
    "cotrain": System(
        "co-training with the co-occurrence check",
        "learn.cotraining:fit_checked",
        (*_EVERYTHING, "groups"),
        ("train", "unlabelled"),
        wants_text="learn.cotraining:wants_text",
    ),
    "linear": System("ridge regression over wide features", "learn.linear:fit_linear", ("tm", "train"), ("train",)),
    "semi": System(
        "linear with induced word vectors, and naive Bayes with EM",
        "learn.semi:fit_semi",
        _EVERYTHING,
        ("train",),
        prepare="induction:word_vectors",
        most_unlabelled=3000,
    ),
    "encoder": System(
        "linear with a pretrained encoder's vectors for the head",
        "learn.encoder:fit_encoder",
        ("tm", "train"),
        ("train",),
        prepare="text.encoder:prepare",
        in_process=True,
    ),
    "encoder-tm": System(
        "the nearest TM phrases by the encoder, with raw text and no labelled example",
        "learn.encoder_tm:fit_encoder_tm",
        ("tm", "unlabelled"),
        ("tm",),
        prepare="text.encoder:prepare_multilingual",
        most_unlabelled=100,
        in_process=True,
    ),
}
PUBLISHED = ("tm", "tm-clustered", "ibaraki")

_LACKS = {
    "train": 'labelled examples, and task.toml names none (train = "train.xml")',
    "tm": 'a translation memory, and task.toml names none (tm = "tm.xml")',
    "unlabelled": 'raw text, and task.toml names none (unlabelled = ["news.txt"], or --unlabelled)',
    "groups": "training answers to cluster on, or a groups file (--groups)",
}


def function(name: str) -> Any:
    return resolve_name(f"ibaraki.{name}")


def find_system(name: str) -> System:
    if name not in SYSTEMS:
        raise unknown("system", name, SYSTEMS)
    return SYSTEMS[name]


def runnable(name: str, task: Task, settings: Settings) -> System:
    """The named system, if the task has what it needs."""
    system = find_system(name)
    labelled = any(example.senses for example in task.train)
    present = {
        "train": labelled,
        "tm": any(item.records for item in task.items.values()),
        "unlabelled": bool(task.unlabelled),
        "groups": labelled or settings.groups is not None,
    }
    for need in system.needs:
        if not present[need]:
            raise CannotRun(f"{name} cannot run on {task.name}: it needs {_LACKS[need]}.")
    if not any(item.senses for item in task.items.values()):
        raise CannotRun(f"{name} cannot run on {task.name}: no TM, dictionary or training answer names a sense.")
    return system
