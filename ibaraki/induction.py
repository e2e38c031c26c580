"""The word vectors that `semi` shares among a task's words."""

from collections.abc import Sequence
from functools import partial
from unicodedata import normalize

import numpy as np
from threadpoolctl import threadpool_limits

from ibaraki.learn.material import Bools, Ints
from ibaraki.learn.vectors import WordVectors, induce
from ibaraki.learn.window import lemma_codes
from ibaraki.parallel import Workers, imap
from ibaraki.settings import Settings
from ibaraki.task.types import Task
from ibaraki.text.analysis import analyser
from ibaraki.text.mining import sentences_of

MOST_SENTENCES = 200_000
_BATCH = 2000


def word_vectors(task: Task, settings: Settings, workers: Workers = None) -> WordVectors:
    """From the training texts and a sample of the unlabelled text, which holds no evaluation sentence."""
    texts = list(dict.fromkeys(example.instance.text for example in task.train))
    texts = texts[:: len(texts) // MOST_SENTENCES + 1]
    texts += sentences_of(task, MOST_SENTENCES, workers) if task.unlabelled else []
    batches = (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
    words, content = map(np.concatenate, zip(*imap(partial(_coded, task.language), batches, workers), strict=True))
    with threadpool_limits(1):  # sums split over threads would round differently
        return induce(words, content)


def _coded(language: str, texts: Sequence[str]) -> tuple[Ints, Bools]:
    words = analyser(language)
    lemmas: list[str] = []
    content: list[bool] = []
    for text in texts:
        tokens = words.tokens(normalize("NFC", text))
        lemmas += [*tokens.lemmas, ""]
        content += [*map(words.is_content, tokens.tags), False]
    return lemma_codes(lemmas).astype(np.int32), np.array(content)
