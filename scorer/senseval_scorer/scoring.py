"""The table of per-instance scores, from which every total, interval and test is made."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from .answers import Answers, Block
from .errors import InputError
from .key import Key
from .sensemap import Sensemap
from .strings import Bools, Floats, Ints, Strings
from .threads import parallel

GRANULARITIES = ("fine", "coarse", "mixed")

# What became of an answer line. The reasons are the official scorer's words.
SCORED, UNKNOWN, TAGLESS, USED = range(4)
REASONS = {UNKNOWN: "Does not exist.", TAGLESS: "Invalid answer.", USED: "Excluded or already scored."}


class Skipped(NamedTuple):
    """An answer line that was not scored. `number` counts from 1."""

    number: int
    item: str
    instance: str
    reason: str


@dataclass(frozen=True, eq=False)
class Scores:
    """`correct`, `attempted` and `included` have an element for each instance of the key, in its order.

    `rows` (the line's instance in the key, or -1) and `outcomes` have one for each answer line.
    """

    correct: Floats
    attempted: Floats
    included: Bools
    answers: Answers = field(repr=False)
    sensemap: Sensemap | None = field(repr=False)
    rows: Ints = field(repr=False)
    outcomes: Ints = field(repr=False)

    @cached_property
    def skipped(self) -> list[Skipped]:
        parts = ((number, name.partition(" "), reason) for number, name, reason in self.skips())
        return [Skipped(number, item, instance, reason) for number, (item, _, instance), reason in parts]

    def skips(self) -> Iterator[tuple[int, str, str]]:
        """(line number, `item instance`, reason) for each skipped line, without holding them all."""
        for block, outcomes in self.answers.beside(self.outcomes):
            lines = np.flatnonzero(outcomes != SCORED)
            reasons = [REASONS[outcome] for outcome in outcomes[lines].tolist()]
            yield from zip(block.tags.numbers[lines].tolist(), block.names[lines].texts(), reasons, strict=True)

    @property
    def total(self) -> int:
        return int(np.count_nonzero(self.included))

    @property
    def precision(self) -> float:
        return _ratio(self.correct.sum(), self.attempted.sum())

    @property
    def recall(self) -> float:
        return _ratio(self.correct.sum(), self.total)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.correct.sum(), self.attempted.sum() + self.total)

    @property
    def coverage(self) -> float:
        """From 0 to 1."""
        return _ratio(self.attempted.sum(), self.total)


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def score(
    answers: Answers, key: Key, sensemap: Sensemap | None = None, granularity: str = "fine", minimal: bool = False
) -> Scores:
    """Score answers as the official scorer does. Without a sensemap, every granularity gives the fine scores."""
    if granularity not in GRANULARITIES:
        raise InputError(f"unknown granularity {granularity!r}; use one of {', '.join(GRANULARITIES)}")
    grain = _Grain(None if granularity == "fine" else sensemap, granularity == "mixed")
    gold = _Tags(key.tags.fields, key.tags.fields.map(grain.codes) if grain.sensemap else None)
    included = _has_one_tag(key, gold, grain) if minimal else np.ones(len(key), bool)
    correct, attempted = np.zeros((2, len(key)))
    # For each instance, the first answer line that can be scored; -1 keeps every line from an excluded one.
    winners = np.where(included, np.int32(len(answers)), np.int32(-1))
    rows, outcomes, start = np.empty(len(answers), np.int32), np.empty(len(answers), np.int8), 0
    for part in parallel(partial(_score_lines, key, gold, grain), answers.blocks):
        lines = np.flatnonzero(part.outcomes == USED)
        claimed, claims = part.rows.take(lines).astype(np.intp), (lines + start).astype(np.int32)
        np.minimum.at(winners, claimed, claims)
        won = winners.take(claimed) == claims
        lines, claimed = lines[won], claimed[won]
        correct[claimed], attempted[claimed] = part.correct.take(lines), part.attempted.take(lines)
        part.outcomes[lines] = SCORED
        end = start + len(part.rows)
        rows[start:end], outcomes[start:end], start = part.rows, part.outcomes, end
    return Scores(correct, attempted, included, answers, sensemap, rows, outcomes)


class _LineScores(NamedTuple):
    """Each line's row in the key; its outcome unless it wins that row; its score and attempt if it does."""

    rows: Ints
    outcomes: Ints
    correct: Floats
    attempted: Floats


@dataclass(frozen=True, eq=False)
class _Tags:
    """Tags, with their sensemap codes unless scoring is fine."""

    strings: Strings
    codes: Ints | None


@dataclass(frozen=True, eq=False)
class _Grain:
    """How tags match: fine without a sensemap, else mixed or coarse."""

    sensemap: Sensemap | None
    mixed: bool

    def codes(self, tags: Strings) -> Ints:
        assert self.sensemap
        codes = self.sensemap.index.find(tags)
        return codes if self.mixed else self.sensemap.tops(codes)

    def match(self, guess: _Tags, guess_rows: Ints, gold: _Tags, gold_rows: Ints) -> Floats | Bools:
        """What each of some answer tags earns from a key tag."""
        if self.sensemap is None or guess.codes is None or gold.codes is None:
            return guess.strings[guess_rows].equals(gold.strings[gold_rows])
        guessed, right = guess.codes.take(guess_rows), gold.codes.take(gold_rows)
        same: Bools = guessed == right
        unmapped = np.flatnonzero(same & (right < 0))
        same[unmapped] = guess.strings[guess_rows.take(unmapped)].equals(gold.strings[gold_rows.take(unmapped)])
        if not self.mixed:
            return same
        more_specific = self.sensemap.share(guessed, right) > 0
        return np.maximum(same | more_specific, self.sensemap.share(right, guessed))


def _has_one_tag(key: Key, gold: _Tags, grain: _Grain) -> Bools:
    """Tags are distinct as read, but distinct tags may share a top, which only tags in the sensemap can."""
    single: Bools = key.tags.counts() == 1
    if gold.codes is not None and not grain.mixed:
        lowest, highest = (extreme.reduceat(gold.codes, key.tags.bounds[:-1]) for extreme in (np.minimum, np.maximum))
        single |= (lowest == highest) & (lowest >= 0)
    return single


def _score_lines(key: Key, gold: _Tags, grain: _Grain, block: Block) -> _LineScores:
    rows = key.index.find(block.names)
    outcomes = np.full(len(rows), USED, np.int8)
    outcomes[block.tags.counts() == 0] = TAGLESS
    outcomes[rows < 0] = UNKNOWN

    owners = block.tags.owners()
    guess = _Tags(block.tags.fields, grain.codes(block.tags.fields) if grain.sensemap else None)
    credits = np.zeros(len(owners))
    # Every answer tag meets its instance's first key tag; then those whose instance has a second meet that; and so on.
    tags = np.flatnonzero((rows >= 0).take(owners))
    tag_rows = rows.take(owners.take(tags))
    positions, ends = key.tags.bounds.take(tag_rows), key.tags.bounds.take(tag_rows + 1)
    while len(tags):
        credits[tags] += grain.match(guess, tags, gold, positions)
        more = np.flatnonzero(positions + 1 < ends)
        tags, positions, ends = tags.take(more), positions.take(more) + 1, ends.take(more)

    # Coarse scoring need not merge equal tops: they earn the same credit, so the sum is the same.
    weights = np.ones(len(owners)) if block.weights is None else np.where(np.isnan(block.weights), 1, block.weights)
    totals = np.bincount(owners, weights, len(rows))
    earned = np.bincount(owners, weights * np.minimum(credits, 1), len(rows))
    return _LineScores(rows, outcomes, earned / np.maximum(totals, 1), np.minimum(totals, 1.0))
