"""Growing a task from its raw text: more words, splits drawn at random, and sheets of what it holds."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ibaraki.annotate.label_sheets import (
    LabelSheet,
    SheetLine,
    label_sheet,
    label_text,
    marked_sentences,
    meanings_in,
    place_in_text,
)
from ibaraki.annotate.locking import labels_locked
from ibaraki.annotate.picking import candidates_of, require_raw_text
from ibaraki.annotate.settling import recorded_cases
from ibaraki.annotate.word_lists import Words, read_words
from ibaraki.annotate.workbooks import SheetColumn
from ibaraki.errors import InputError, public
from ibaraki.files import PathLike
from ibaraki.language.choosing import language_of
from ibaraki.language.copies import copy_groups, new_id, occurrence
from ibaraki.language.headwords import completed
from ibaraki.language.tasks import as_task, load_task
from ibaraki.parallel import Workers
from ibaraki.report.tables import Cell, Table
from ibaraki.task.cases import case_key
from ibaraki.task.folder import all_instances
from ibaraki.task.journal import TRAIN, Draw, NewWord, append_to_journal, journal_path
from ibaraki.task.types import Instance, Task, by_item, chosen_items

log = logging.getLogger("ibaraki")

_MOST_DRAWN = 3
"""A split takes at most one in so many of a word's free occurrences, so that some are left to train on."""
_MOST_PICKED, _PICKED_SAMPLE = 0.05, 1000
"""The share of a word's occurrences that training may have had before a draw, and the sample that measures it.

A score on the rest is too high by at most so much.
"""


@public
def add_words(task: Task | PathLike, words: Words, *, by: str = "", encoding: str | None = None) -> Task:
    """Give a task more words, with no senses yet, and return it as it then is. Those that it has are passed over.

    task: a `Task`, or its folder.
    words: a list of words, or a file with one on each line. `bank.n` tells a part of speech.
    by: who adds them.
    encoding: of a file that is not in UTF-8, UTF-16 or cp932.
    """
    listed = read_words(words, encoding)
    with labels_locked(task) as current:
        _require_lexical_sample(current)
        entries = []
        for item in listed:
            same = (own for own in current.items.values() if own.headword.casefold() == item.headword.casefold())
            if item.id in current.items or any(item.pos in ("", own.pos) for own in same):
                log.warning("The task already has %s.", item.headword)
            else:
                item = completed(item, (), language_of(current))
                entries.append(NewWord(by=by, item=item.id, headword=item.headword, pos=item.pos))
        if entries:
            append_to_journal(current.path, entries)
        return load_task(current.path, analyser=current.analyser)


@public
def draw_split(
    task: Task | PathLike,
    name: str,
    count: int,
    seed: int = 0,
    *,
    words: Iterable[str] | None = None,
    remainder: bool = False,
    by: str = "",
    workers: Workers = None,
) -> LabelSheet:
    """Draw a split at random from a task's raw text, and give a sheet of it that shows no label and no suggestion.

    task: a `Task`, or its folder.
    name: of the split, such as dev or test. One that was drawn before is only topped up.
    count: the sentences that each word should have in it.
    seed: for the draw.
    words: only these items or headwords.
    remainder: draw even where training has had many of the text's sentences. The score then holds for the rest alone.
    by: who draws it.
    workers: a number of processes, or a Dask scheduler's address; by default, one for each core.
    """
    given = as_task(task)
    _require_lexical_sample(given)
    require_raw_text(given)
    if name.casefold() == TRAIN or not (name.isidentifier() and name == name.casefold()):
        raise InputError(f"{name!r} cannot name a split to draw. Use a word in small letters, such as dev or test.")
    if name in given.splits and given.splits[name].path != journal_path(given.path):
        raise InputError(f"the split {name} has its own files, so none is drawn for it. Name a new split.", given.path)
    if count < 1:
        raise InputError(f"the number of sentences must be 1 or more, not {count}.")
    items = list(chosen_items(given, words))
    short = [item for item in items if _sizes(given, name)[item] < count]
    # Without a salt this would be the sample that suggestions come from, less its hardest sentences.
    limit, salt = (_MOST_DRAWN + 1) * count + 20, f"{name} {seed} "
    found = candidates_of(given, short, limit, workers=workers, salt=salt) if short else {}
    picked = {} if remainder else _picked_shares(given, short, workers)
    with labels_locked(given) as current:  # reading the text may take long, so the lock is not held meanwhile
        if drawn := _drawn(current, name, count, [instance for own in found.values() for instance in own]):
            _require_fair(current, {item: picked[item] for item in by_item(drawn) if item in picked})
            append_to_journal(current.path, [Draw(by=by, part=name, instances=tuple(drawn))])
        current = load_task(current.path, analyser=current.analyser)
    sizes = _sizes(current, name)
    if not any(sizes[item] for item in items):
        raise InputError("the unlabelled text has too few new sentences with the words. Add more.", given.path)
    if few := [item for item in items if sizes[item] < count]:
        log.warning(
            "%s has fewer than %d of %s: a split takes at most a third of the text's.", name, count, ", ".join(few)
        )
    return _split_sheet(current, name, items)


def _require_lexical_sample(task: Task) -> None:
    if task.all_words:
        raise InputError(
            "an all-words task cannot be labelled here. `ibaraki make` starts one for some words.", task.path
        )


def _sizes(task: Task, split: str) -> Counter[str]:
    return Counter(instance.item for instance in task.splits[split].instances) if split in task.splits else Counter()


def _picked_shares(task: Task, items: Sequence[str], workers: Workers) -> dict[str, float]:
    """Of each word that has been labelled for training, the share of the raw text's occurrences that this took."""
    cases = [case for case in recorded_cases(task).values() if case.part == TRAIN and case.judgements]
    picked = {occurrence(case.instance) for case in cases}
    if not (labelled := sorted({item for item, *_ in picked}.intersection(items))):
        return {}
    sample = candidates_of(replace(task, train=(), splits={}), labelled, _PICKED_SAMPLE, workers=workers, salt="picked")
    return {item: sum(occurrence(i) in picked for i in own) / len(own) for item, own in sample.items() if own}


def _require_fair(task: Task, picked: dict[str, float]) -> None:
    if over := sorted((item for item in picked if picked[item] > _MOST_PICKED), key=lambda item: -picked[item]):
        shares = ", ".join(f"{picked[item]:.0%} of {item}" for item in over[:5]) + (" and more" if over[5:] else "")
        raise InputError(
            f"labelling for training has taken {shares} from the raw text. It takes the hard sentences, so a split of "
            "the rest would score too high. Add more raw text. Or, for a score that holds only for the rest of this "
            "text, draw with `ibaraki suggest --split NAME --remainder`.",
            task.path,
        )


def _drawn(task: Task, split: str, count: int, found: Sequence[Instance]) -> list[Instance]:
    """The first that are found of each word, less copies of any sentence that a labeller or another split has had."""
    had = [
        i for i in {*all_instances(task), *(case.instance for case in recorded_cases(task).values())} if i.start >= 0
    ]
    groups = copy_groups([*found, *had], language_of(task))
    used, taken = set(groups[len(found) :]), {(instance.item, instance.id) for instance in had}
    free = by_item(instance for instance, group in zip(found, groups, strict=False) if group not in used)
    sizes, drawn = _sizes(task, split), []
    for item, own in free.items():
        wanted = min(count, (len(own) + sizes[item]) // _MOST_DRAWN) - sizes[item]
        drawn += [i._replace(id=new_id(i, taken), source=Path(i.source).name) for i in own[: max(wanted, 0)]]
    return drawn


def _split_sheet(task: Task, name: str, items: Sequence[str]) -> LabelSheet:
    split, places = task.splits[name], {item: place for place, item in enumerate(items)}
    answered = split.key.as_dict() if split.key else {}
    instances = [instance for instance in split.instances if instance.item in places]
    instances.sort(key=lambda instance: ((instance.item, instance.id) in answered, places[instance.item]))
    lines = [
        SheetLine(instance.item, sentence, "", [name], instance.id, place_in_text(instance))
        for instance, sentence in zip(instances, marked_sentences(task, instances), strict=True)
    ]
    counts = {"labelled": Counter(item for item, _ in answered), f"in {name}": _sizes(task, name)}
    return label_sheet(lines, {"split": SheetColumn(8)}, meanings_in(task), _counts_table(items, counts))


@public
def export_labels(task: Task | PathLike, *, words: Iterable[str] | None = None) -> LabelSheet:
    """A sheet of every sentence of a task with its label, those of its splits too, and who gave that and when.

    task: a `Task`, or its folder.
    words: only these items or headwords.
    """
    task = as_task(task)
    _require_lexical_sample(task)
    items, found = chosen_items(task, words), [(TRAIN, *example) for example in task.train]
    for name, split in task.splits.items():
        answers = split.key.as_dict() if split.key else {}
        found += [(name, i, answers.get((i.item, i.id), ())) for i in split.instances]
    if not (found := [entry for entry in found if entry[1].item in items and entry[1].start >= 0]):
        raise InputError("the task has no sentence yet. `ibaraki suggest` finds some to label.", task.path)
    cases = {case_key(c.part, (c.verdict or c).instance): c for c in recorded_cases(task).values()}
    lines = []
    for (part, instance, senses), sentence in zip(found, marked_sentences(task, [e[1] for e in found]), strict=True):
        case, item = cases.get(case_key(part, instance)), items[instance.item]
        said = [] if case is None else [case.settlement] if case.settlement else list(case.judgements.values())
        said = [judgement for judgement in said if senses and set(judgement.senses) == set(senses)]
        more = [part, ", ".join(j.by for j in said), max((j.at for j in said), default=""), item.headword, item.pos]
        lines.append(
            SheetLine(item.id, sentence, label_text(senses) if senses else "", more, instance.id, instance.source)
        )
    widths = {"split": 8, "labelled by": 16, "when": 26, "headword": 12, "pos": 10}
    counts = {part: Counter(i.item for own, i, _ in found if own == part) for part in (TRAIN, *task.splits)}
    columns = {title: SheetColumn(width) for title, width in widths.items()}
    return label_sheet(lines, columns, meanings_in(task), _counts_table(list(items), counts))


def _counts_table(items: Sequence[str], counts: dict[str, Counter[str]]) -> Table:
    rows: list[list[Cell]] = [[item, *(own[item] for own in counts.values())] for item in items]
    return Table("", ["word", *counts], rows, [["all", *(sum(own[item] for item in items) for own in counts.values())]])
