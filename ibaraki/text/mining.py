"""Mining raw text for a task's words: all of it as a stream, or a fixed sample for a system to learn from."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ibaraki.errors import InputError
from ibaraki.files import PathLike
from ibaraki.parallel import Workers, imap
from ibaraki.task.reading import all_instances
from ibaraki.task.types import Instance, Task, find_item
from ibaraki.text.heads import spellings
from ibaraki.text.occurrences import Finder, Head, finder
from ibaraki.text.sentences import HeldOut, Sentence, fingerprint, letters, sentences
from ibaraki.text.sources import Block, Source, blocks, shards, sources

if TYPE_CHECKING:
    import pandas as pd

_ANY_LETTER = re.compile(r"[^\W_]")
_NO_BOUND = 1 << 63


class Mined(NamedTuple):
    """One occurrence. `start` and `end` count characters in the file's line, and `offset` in the sentence."""

    file: str
    line: int
    start: int
    end: int
    head: str
    item: str
    sentence: str
    offset: int


@dataclass
class Tally:
    """How far mining has come."""

    lines: int = 0
    done: float | None = None
    sentences: int = 0
    duplicates: int = 0
    held_out: int = 0
    occurrences: Counter[str] = field(default_factory=Counter)


def mine(
    task: Task,
    paths: PathLike | Iterable[PathLike] | None = None,
    *,
    words: Sequence[str] | None = None,
    encoding: str | None = None,
    keep_duplicates: bool = False,
    workers: Workers = None,
) -> pd.DataFrame:
    """A row for each occurrence of the task's words, or of `words`, in raw text; by default in the task's own.

    Repeated sentences, and those of the task's training set and splits, are left out.
    """
    import pandas as pd

    found = mined(task, raw_text(task, paths, encoding), rows, words, keep_duplicates, workers)
    return pd.DataFrame([row for shard, _ in found for own in shard for row in own], columns=list(Mined._fields))


def raw_text(task: Task, paths: PathLike | Iterable[PathLike] | None, encoding: str | None = None) -> list[Source]:
    if paths is None and not task.unlabelled:
        raise InputError(f"{task.path} names no unlabelled text. Name the files or folders to mine.")
    listed = task.unlabelled if paths is None else [paths] if isinstance(paths, str | os.PathLike) else paths
    return sources(listed, encoding, task.encodings)


def rows(sentence: Sentence, heads: Sequence[Head]) -> list[Mined]:
    source, line, _, text, _ = sentence
    return [
        Mined(source, line, sentence.in_line(start), sentence.in_line(end), text[start:end], item, text, start)
        for start, end, item in heads
    ]


def mined(
    task: Task,
    found: Sequence[Source],
    shape: Callable[[Sentence, Sequence[Head]], Any],
    words: Sequence[str] | None = None,
    keep_duplicates: bool = False,
    workers: Workers = None,
) -> Iterator[tuple[list[Any], Tally]]:
    """For each shard in order, `shape` of its new sentences and their heads, and the tally so far."""
    items = [find_item(task.items, word).id for word in ([words] if isinstance(words, str) else words or task.items)]
    job, tally = partial(_mine_shard, _search(task, items), shape), Tally()
    with _novelty() as is_new:
        for outcome, lines, held_out, tally.done in imap(job, shards(blocks(found)), workers):
            kept = outcome if keep_duplicates else [entry for entry in outcome if is_new(entry[0])]
            tally.lines += lines
            tally.held_out += held_out
            tally.sentences += len(kept)
            tally.duplicates += len(outcome) - len(kept)
            tally.occurrences.update(item for entry in kept for item in entry[1])
            yield [entry[2] for entry in kept], tally


class _Search(NamedTuple):
    language: str
    finder: Finder
    held_out: HeldOut


def _search(task: Task, items: Sequence[str]) -> _Search:
    examples = task.examples_by_item()
    spelt = {item: spellings(task.items[item], examples[item], task.language) for item in items}
    held_out = HeldOut((instance.text for instance in all_instances(task)), task.language)
    return _Search(task.language, finder([task.items[item] for item in spelt], spelt, task.language), held_out)


def _mine_shard(
    search: _Search, shape: Callable[[Sentence, Sequence[Head]], Any], shard: list[Block]
) -> tuple[list[tuple[int, list[str], Any]], int, int, float | None]:
    @cache  # crawls repeat their boilerplate
    def examined(text: str) -> tuple[list[Head], int | None]:
        heads = search.finder.heads(text)
        if not heads or search.held_out.holds(plain := letters(text)):
            return heads, None
        return heads, fingerprint(plain)

    outcome, held_out = [], 0
    for sentence in sentences(shard, search.language, search.finder.candidate):
        heads, key = examined(sentence.text)
        if key is not None:
            outcome.append((key, [head[2] for head in heads], shape(sentence, heads)))
        elif heads:
            held_out += 1
    lines = sum(block.text.count("\n", 0, -1) + 1 for block in shard)
    return outcome, lines, held_out, shard[-1].done


@contextmanager
def _novelty() -> Iterator[Callable[[int], bool]]:
    """A test that is true once for each fingerprint. They are kept in a temporary database, so memory stays flat."""
    import sqlite3

    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -8000; CREATE TABLE seen (key INTEGER PRIMARY KEY)"
        )
        execute = database.cursor().execute
        try:
            yield lambda key: execute("INSERT OR IGNORE INTO seen VALUES (?)", (key,)).rowcount == 1
        except sqlite3.OperationalError as error:
            raise InputError(f"cannot keep track of duplicates: {error}. Set TMPDIR to a folder with room.") from None


class _Sample:
    """The values with the `limit` lowest fingerprints, which depend neither on order nor on repeats."""

    def __init__(self, limit: int | None) -> None:
        self._limit, self.bound = limit, _NO_BOUND
        self._kept: dict[int, Any] = {}

    def add(self, key: int, value: Any) -> None:
        if key <= self.bound:
            self._kept[key] = min(self._kept.get(key, value), value)
            if self._limit is not None and len(self._kept) > self._limit * 1.25:
                self._kept = {key: self._kept[key] for key in sorted(self._kept)[: self._limit]}
                self.bound = max(self._kept, default=-_NO_BOUND)

    def entries(self) -> list[tuple[int, Any]]:
        return [(key, self._kept[key]) for key in sorted(self._kept)[: self._limit]]


def unlabelled_instances(
    task: Task, items: Sequence[str], limit: int | None, workers: Workers = None
) -> dict[str, list[Instance]]:
    """Each item's occurrences in the unlabelled text's distinct sentences, less those that the task itself holds.

    Of more than `limit`, a fixed sample is taken. The order is a fixed shuffle.
    """
    samples = {item: _Sample(limit) for item in items}
    found = shards(blocks(sources(task.unlabelled, None, task.encodings)))
    # A job carries the bounds as they stand, so that no sentence is analysed only to be thrown away.
    jobs = ((shard, {item: sample.bound for item, sample in samples.items()}) for shard in found)
    for outcome in imap(partial(_sample_heads, _search(task, items)), jobs, workers):
        for item, key, value in outcome:
            samples[item].add(key, value)
    return {
        item: [
            Instance(item, f"{item}.{key % 2**64:016x}.{start}", text, start, end, source, line)
            for key, (text, source, line, spans) in sample.entries()
            for start, end in spans
        ][:limit]
        for item, sample in samples.items()
    }


@dataclass(slots=True)
class _Full:
    """The items whose samples have no room for a fingerprint."""

    bounds: dict[str, int]
    key: int

    def __contains__(self, item: Any) -> bool:
        return self.key > self.bounds[item]


def _sample_heads(search: _Search, job: tuple[list[Block], dict[str, int]]) -> list[tuple[str, int, Any]]:
    (shard, bounds), outcome = job, []
    for source, line, _, text, _ in sentences(shard, search.language, search.finder.candidate):
        key = fingerprint(plain := letters(text))
        heads = search.finder.heads(text, skip=_Full(bounds, key))
        if heads and not search.held_out.holds(plain):
            for item in dict.fromkeys(head[2] for head in heads):
                outcome.append((item, key, (text, source, line, [head[:2] for head in heads if head[2] == item])))
    return outcome


def sentences_of(task: Task, limit: int, workers: Workers = None) -> list[str]:
    """A fixed sample of up to `limit` distinct sentences of the unlabelled text, less those that the task holds."""
    sample = _Sample(limit)
    jobs = ((shard, sample.bound) for shard in shards(blocks(sources(task.unlabelled, None, task.encodings))))
    for outcome in imap(partial(_sample_sentences, _search(task, ())), jobs, workers):
        for key, text in outcome:
            sample.add(key, text)
    return [text for _, text in sample.entries()]


def _sample_sentences(search: _Search, job: tuple[list[Block], int]) -> list[tuple[int, str]]:
    (shard, bound), outcome = job, []
    for sentence in sentences(shard, search.language, _ANY_LETTER):
        key = fingerprint(plain := letters(sentence.text))
        if key <= bound and not search.held_out.holds(plain):
            outcome.append((key, sentence.text))
    return outcome
