"""Grouping a word's records with no answers at all: by the English word that translates the head."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from math import comb
from typing import NamedTuple

import numpy as np

from ibaraki.learn.clustering import as_groups
from ibaraki.task.types import Groups, Instance, Item, Record
from ibaraki.text.analysis import analyser
from ibaraki.text.heads import filled
from ibaraki.text.irregular import INFINITIVES

_CAN_TRANSLATE = ("content-word", "content-name", "function-have", "function-adverb", "function-subordinator")


def _english(record: Record) -> tuple[str, dict[str, tuple[int, int]]]:
    """A record's English side with its slots filled, and the span of each stem that could translate its head."""
    english = analyser("en")
    text = filled(record.english, "something")
    tokens = english.tokens(text)
    spans: dict[str, tuple[int, int]] = {}
    for index, (word, tag) in enumerate(zip(tokens.surfaces, tokens.tags, strict=True)):
        if tag in _CAN_TRANSLATE and word.isascii():
            stem = english.tokens(INFINITIVES.get(word.lower(), word)).bases[0]
            spans.setdefault(stem, (tokens.start(index), tokens.ends[index]))
    return text, spans


def _source_words(text: str, language: str) -> set[str]:
    words = analyser(language)
    tokens = words.tokens(filled(text, " "))
    return {lemma for lemma, tag in zip(tokens.lemmas, tokens.tags, strict=True) if words.is_content(tag)}


def renderings(item: Item, language: str = "ja") -> dict[str, str]:
    """The English stem that translates the head in each record, where another record shares it.

    A stem that recurs in the entry translates the head, unless another word recurs with it: `letter` is in two
    records of 書く only because 手紙 is. The best supported stem takes its records, and so on with the rest.
    """
    head = _source_words(item.headword, language)
    others = {record.id: _source_words(record.japanese, language) - head for record in item.records}
    holding: dict[str, list[str]] = {}
    for record in item.records:
        for stem in _english(record)[1]:
            holding.setdefault(stem, []).append(record.id)

    def support(stem: str) -> tuple[int, int]:
        beside = Counter(chain.from_iterable(others[name] for name in holding[stem]))
        return len(holding[stem]) - max(beside.values(), default=1), len(holding[stem])

    found: dict[str, str] = {}
    while holding := {stem: names for stem, names in holding.items() if len(names) > 1}:
        best = max(holding, key=support)
        found |= dict.fromkeys(holding[best], best)
        holding = {stem: [name for name in names if name not in found] for stem, names in holding.items()}
    return found


def translations(item: Item, language: str = "ja") -> list[Instance]:
    """Each record's English side, under the record's id. Its head is the word's translation, else the whole of it."""
    stems, found = renderings(item, language), []
    for record in item.records:
        text, spans = _english(record)
        if text.strip():
            found.append(Instance(item.id, record.id, text, *spans.get(stems.get(record.id, ""), (0, len(text)))))
    return found


def gold_free_groups(item: Item, language: str = "ja") -> Groups:
    """The item's senses, with the records that translate the head alike in one group."""
    stems = renderings(item, language)
    firsts = {stem: item.senses.index(name) for name, stem in stems.items() if name in item.senses}
    labels = [firsts[stems[sense]] if sense in stems else index for index, sense in enumerate(item.senses)]
    return as_groups(np.array(labels, dtype=int), item.senses)


class Agreement(NamedTuple):
    """Over the pairs of one word's senses, all words pooled. Precision is the share of the found pairs that hold."""

    precision: float
    recall: float
    f1: float
    adjusted_rand: float
    """Hubert and Arabie's index for each word, averaged: 0 by chance, 1 for the same groups."""


def agreement(found: Mapping[str, Groups], reference: Mapping[str, Groups]) -> Agreement:
    """How well two groupings agree on the items in both. A sense that one of them leaves out stands alone there."""
    counts = [_pairs(groups, reference[item]) for item, groups in found.items() if item in reference]
    if not counts:
        raise ValueError("the two groupings have no item in common")
    both, ours, theirs, _ = map(sum, zip(*counts, strict=True))
    rand = sum(_adjusted_rand(*word) for word in counts) / len(counts)
    return Agreement(_share(both, ours), _share(both, theirs), _share(2 * both, ours + theirs), rand)


def _pairs(first: Sequence[Sequence[str]], second: Sequence[Sequence[str]]) -> tuple[int, int, int, int]:
    """How many pairs are together in both, in the first, and in the second; and how many pairs there are."""
    return (
        sum(comb(len({*one} & {*other}), 2) for one in first for other in second),
        sum(comb(len(group), 2) for group in first),
        sum(comb(len(group), 2) for group in second),
        comb(len({*chain(*first, *second)}), 2),
    )


def _adjusted_rand(both: int, first: int, second: int, pairs: int) -> float:
    return _share(2 * (both * pairs - first * second), (first + second) * pairs - 2 * first * second)


def _share(part: int, whole: int) -> float:
    """With nothing to get wrong, agreement is complete."""
    return part / whole if whole else 1.0
