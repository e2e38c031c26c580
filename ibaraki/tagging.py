"""Giving each occurrence of a model's words in raw text its sense, translation and confidence."""

from __future__ import annotations

import logging
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ibaraki.errors import InputError
from ibaraki.files import PathLike
from ibaraki.model import Model, check_confidence
from ibaraki.parallel import Workers, imap
from ibaraki.systems import find_system
from ibaraki.task.types import Instance
from ibaraki.text.analysis import analyser, context_at
from ibaraki.text.occurrences import Finder, finder
from ibaraki.text.sentences import sentences
from ibaraki.text.sources import PAUSE, Block, blocks, shards, sources
from ibaraki.text.tokens import Context

if TYPE_CHECKING:
    import pandas as pd

_GROWTH = 3
"""Deciding has a fixed cost for each word in each shard, so long shards pay."""

Shaped = TypeVar("Shaped")
log = logging.getLogger("ibaraki")


class Tag(NamedTuple):
    file: str
    line: int
    """From 1."""
    start: int
    """Characters before the head in its line."""
    end: int
    head: str
    item: str
    sense: str
    translation: str
    """The sense's English translation, else its gloss, else nothing."""
    confidence: float
    """The chance that the sense is acceptable; NaN where the model is not calibrated."""


def tag(
    model: Model,
    texts: PathLike | Iterable[PathLike],
    *,
    min_confidence: float | None = None,
    encoding: str | None = None,
    workers: Workers = None,
) -> pd.DataFrame:
    """A row for each occurrence of the model's words. A `str` is text, and a `Path` is a file or a folder of text."""
    import pandas as pd

    found = iter_tags(model, texts, min_confidence=min_confidence, encoding=encoding, workers=workers)
    return pd.DataFrame(found, columns=list(Tag._fields))


def iter_tags(
    model: Model,
    texts: PathLike | Iterable[PathLike],
    *,
    min_confidence: float | None = None,
    encoding: str | None = None,
    workers: Workers = None,
) -> Iterator[Tag]:
    """The rows of `tag` in the order of the text, in bounded memory."""
    found = _blocks_of([texts] if isinstance(texts, str | os.PathLike) else texts, encoding)
    return chain.from_iterable(tagged(model, found, list, min_confidence, workers))


def _blocks_of(texts: Iterable[PathLike], encoding: str | None) -> Iterator[Block]:
    for number, text in enumerate(texts, 1):
        if isinstance(text, os.PathLike):
            yield from blocks(sources([text], encoding))
            continue
        if not isinstance(text, str):
            raise InputError(f"text {number} is {text!r:.40}. Give each text as a str, or a file as a Path.")
        if number == 1 and re.fullmatch(r".{1,200}\.(txt|gz|bz2|xz|tar|tgz|zip)", text):
            log.warning("%r is tagged as text. To read the file, give it as a pathlib.Path.", text)
        lines = re.split("\r\n?|\n", text)
        for start in range(0, len(lines), 1000):
            yield Block(f"text {number}", start + 1, "\n".join(lines[start : start + 1000]))


def tagged(
    model: Model,
    found: Iterable[Block],
    shape: Callable[[list[Tag]], Shaped],
    min_confidence: float | None = None,
    workers: Workers = None,
) -> Iterator[Shaped]:
    """`shape` of each shard's tags. All that has arrived is answered before more is waited for."""
    check_confidence(min_confidence)
    if min_confidence is not None and model.calibration is None:
        raise InputError("the model has no confidences to filter by: they need 10 or more labelled examples.")
    words = finder([model.items[item] for item in model.fits], model.spellings, model.language)
    job = partial(_tag_shard, model, words, shape, min_confidence)
    workers = 1 if find_system(model.system).in_process else workers
    bursts = (burst for paused, burst in groupby(found, lambda block: block is PAUSE) if not paused)
    return (outcome for burst in bursts for outcome in imap(job, shards(burst, _GROWTH), workers))


def _tag_shard(
    model: Model, words: Finder, shape: Callable[[list[Tag]], Shaped], least: float | None, shard: list[Block]
) -> Shaped:
    language, places = model.language, []
    contexts: dict[str, list[Context]] = defaultdict(list)
    for sentence in sentences(shard, language, words.candidate):
        source, line, _, text, _ = sentence
        if not words.may_hold(text):
            continue
        tokens = analyser(language).tokens(text)
        for start, end, item in words.heads(text, tokens):
            places.append((source, line, sentence.in_line(start), sentence.in_line(end), text[start:end], item))
            instance = Instance(item, f"{line}.{sentence.column + start}", text, start, end, source, line)
            contexts[item].append(context_at(instance, tokens, start, end, language))
    answers = {item: iter(model.decide(item, own)) for item, own in contexts.items()}
    meanings: dict[tuple[str, str], str] = {}
    tags = []
    for place in places:
        item, _, sense, confidence = next(answers[place[5]])
        if least is None or confidence >= least:
            if (item, sense) not in meanings:
                meanings[item, sense] = model.items[item].meaning(sense)
            tags.append(Tag(*place, sense, meanings[item, sense], confidence))
    return shape(tags)
