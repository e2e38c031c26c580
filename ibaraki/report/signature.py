"""A line that says what lies behind a score, so that two scores can be known to be comparable."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from ibaraki.version import __version__
from senseval_scorer.strings import Strings, Words

if TYPE_CHECKING:
    from ibaraki.report.result import Result
    from senseval_scorer import Key, Sensemap


def signature(result: Result, *, statistics: bool, digests: bool = True) -> str:
    """Without `digests`, nothing in it can confirm a guess at the key."""
    parts = {}
    if result.task and result.split:
        parts["task"] = f"{result.task.name}.{result.split.name}"
    if digests:
        parts["key"] = _key_digest(result.key)
    parts |= {"n": str(result.scores[0].total), "grain": result.granularity}
    parts["minimal"] = "yes" if result.minimal else "no"
    if result.sensemap and (statistics or result.granularity != "fine"):
        parts["sensemap"] = _sensemap_digest(result.sensemap)
    if statistics:
        parts["resamples"] = f"{result.resamples}@{result.seed}"
    for setting in dict.fromkeys(name for entry in result.entries for name in entry.settings):
        values = {entry.name: entry.settings[setting] for entry in result.entries if setting in entry.settings}
        agreed = set(values.values())
        parts |= {setting: agreed.pop()} if len(agreed) == 1 else {f"{n}.{setting}": v for n, v in values.items()}
    if oracles := [entry.name for entry in result.entries if entry.oracle]:
        parts["oracle"] = ",".join(oracles)
    return signature_of(parts)


def signature_of(settings: Mapping[str, str]) -> str:
    return "|".join(f"{name}:{value}" for name, value in {"ibaraki": __version__, **settings}.items())


def _key_digest(key: Key) -> str:
    names = key.names.map(Strings.hashes).repeat(key.tags.counts())
    return _digest(names, key.tags.fields.map(Strings.hashes))


def _sensemap_digest(sensemap: Sensemap) -> str:
    hashes = sensemap.tags.map(Strings.hashes)
    codes = np.unique(sensemap.index.first)
    tops = sensemap.tops(codes)
    return _digest(hashes[codes], hashes[tops] + sensemap.share(codes, tops).view(np.uint64))


def _digest(first: Words, second: Words) -> str:
    """Of a set of pairs: a sum, so that the order of lines and tags does not matter."""
    return f"{int(_mixed(_mixed(first) + second).sum()) >> 32:08x}"


def _mixed(words: Words) -> Words:
    """The finaliser of splitmix64."""
    for shift, multiplier in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        words = (words ^ (words >> np.uint64(shift))) * np.uint64(multiplier)
    return words
