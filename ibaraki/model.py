"""A trained system: one learner per word."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import numpy as np

from ibaraki.errors import InputError
from ibaraki.files import PathLike
from ibaraki.learn.calibration import Calibration, Choices, choose
from ibaraki.learn.material import Fit, Row
from ibaraki.submission import Answer, answer_frame
from ibaraki.task.reading import require_heads
from ibaraki.task.types import Instance, Item, by_item, find_item
from ibaraki.text.analysis import analyse
from ibaraki.text.heads import find_head
from ibaraki.text.tokens import Context

if TYPE_CHECKING:
    import pandas as pd

_MARKED = re.compile(r"<head>(.+?)</head>", re.DOTALL | re.IGNORECASE)


def check_confidence(min_confidence: float | None) -> None:
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise InputError(f"a confidence lies between 0 and 1, and {min_confidence} does not.")


def answers_of(
    item: Item, instances: Sequence[Instance], choices: Choices, calibration: Calibration | None
) -> list[Answer]:
    confidence = calibration.confidence(item.id, choices) if calibration else np.full(len(instances), np.nan)
    rows = zip(instances, choices.senses.tolist(), confidence.tolist(), strict=True)
    return [Answer(item.id, instance.id, item.senses[sense], chance) for instance, sense, chance in rows]


@dataclass(frozen=True)
class Explanation:
    """Why a word, or one instance of it, is answered as it is."""

    item: Item
    rows: Sequence[Row]
    instance: Instance | None = None
    answer: Answer | None = None

    @property
    def translation(self) -> str:
        return self.item.meaning(self.answer.sense) if self.answer else ""

    @property
    def evidence(self) -> pd.DataFrame:
        """Rules, weighty features or nearest examples, strongest first. Of rules, the first decides."""
        import pandas as pd

        return pd.DataFrame(self.rows)

    def __repr__(self) -> str:
        verdict = f"{self.answer.sense} {self.translation}".rstrip() if self.answer else self.item.id
        return f"{self.item.headword}: {verdict}\n{self.evidence.head(10).to_string(index=False)}"


@dataclass(frozen=True, repr=False)
class Model:
    system: str
    task: str
    language: str
    items: Mapping[str, Item]
    spellings: Mapping[str, tuple[str, ...]]
    """Each item's base forms in raw text."""
    fits: Mapping[str, Fit]
    shared: Any
    calibration: Calibration | None
    settings: Mapping[str, str]

    def __repr__(self) -> str:
        return f"<Model {self.system} of {self.task}: {len(self.items)} words>"

    def decide(self, item: str, contexts: Sequence[Context]) -> list[Answer]:
        """Answers for analysed instances of one item."""
        choices = choose(self.fits[item].learner.scores(contexts, self.shared))
        return answers_of(self.items[item], [context.instance for context in contexts], choices, self.calibration)

    def answer(self, instances: Iterable[Instance]) -> pd.DataFrame:
        """A row for each instance, in order: item, instance, sense, confidence."""
        instances = list(instances)
        require_heads(instances, f"an instance given to {self.system}")
        decided = {
            item: iter(self.decide(find_item(self.items, item).id, [analyse(i, self.language) for i in group]))
            for item, group in by_item(instances).items()
        }
        return answer_frame([next(decided[instance.item]) for instance in instances])

    def explain(self, what: str | Instance | None = None, word: str | None = None) -> Explanation:
        """An instance or a typed sentence, whose head may be marked with `<head>`; or a `word` as a whole."""
        if what is None:
            item = find_item(self.items, word or "")
            return Explanation(item, self.fits[item.id].learner.explain(item, None, self.shared))
        instance = self._typed(what, word) if isinstance(what, str) else what
        require_heads([instance], f"an instance given to {self.system}")
        item, context = find_item(self.items, instance.item), analyse(instance, self.language)
        rows = self.fits[item.id].learner.explain(item, context, self.shared)
        return Explanation(item, rows, instance, self.decide(item.id, [context])[0])

    def save(self, path: PathLike) -> None:
        from ibaraki.storage import save_model

        save_model(self, path)

    def _typed(self, sentence: str, word: str | None) -> Instance:
        sentence = normalize("NFC", sentence)
        marked = _MARKED.search(sentence)
        text = _MARKED.sub(r"\1", sentence)
        if marked and word:
            return Instance(
                find_item(self.items, word).id, "typed", text, marked.start(), marked.start() + len(marked[1])
            )
        found = {}
        for item in [find_item(self.items, word)] if word else self.items.values():
            spans = (find_head(marked[1] if marked else text, s, self.language) for s in self.spellings[item.id])
            if span := next(filter(None, spans), None):
                span = (marked.start(), marked.start() + len(marked[1])) if marked else span
                found[item.id] = Instance(item.id, "typed", text, *span)
        if len(found) > 1:
            raise InputError(f"the sentence could be about {' or '.join(found)}. Name the word, or mark its <head>.")
        if not found:
            words = word or "none of " + " ".join(item.headword for item in list(self.items.values())[:40])
            raise InputError(f"found no head in the sentence ({words}). Name the word and mark its <head>...</head>.")
        return found.popitem()[1]
