"""Where sentences begin and end, and when two are the same."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from operator import itemgetter
from typing import Any, NamedTuple
from unicodedata import is_normalized, normalize

from ibaraki.text.sources import Block

LONGEST = 1000
"""Characters. A longer run with no full stop is cut at a comma or a blank."""

# A stop inside brackets ends nothing, nor does one in a number, or before the と that quotes it.
_JAPANESE_END = re.compile(
    r"""(?=[「『（\n。｡．！？!?])
    (?: 「[^「」\n]{0,300}+」 | 『[^『』\n]{0,300}+』 | （[^（）\n]{0,300}+）
    | ( \n | [。｡][。｡！？!?]*+[」』）)]*+ | ．(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ])
      | (?<![\x00-\x7fＡ-Ｚａ-ｚ！？])[！？!?][。！？!?]*+[」』）)]*+(?![とっ]) ) )""",
    re.VERBOSE,
)
_SPACED_END = re.compile(r"\n|[.!?।؟][\"'”’»)\]]{0,3}(?=\s++[^a-z,;])")
_ABBREVIATION = re.compile(r"(?:\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Sra?|vs|e\.g|i\.e|No))\Z")
_BREAK = re.compile(r".*[、，,;\s]", re.DOTALL)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_NOT_LETTERS = re.compile(r"[\W_]+")


class Sentence(NamedTuple):
    source: str
    line: int
    column: int
    """Characters before it in its line."""
    text: str
    """Composed, with blanks for control characters."""
    original: str

    def in_line(self, offset: int) -> int:
        """An offset in `text` as an offset in the line as it was written."""
        original = self.original
        if len(original) != len(self.text):
            ends = range(len(original) + 1)
            offset = bisect_right(ends, offset, key=lambda end: len(normalize("NFC", original[:end]))) - 1
        return self.column + offset


def sentences(shard: Iterable[Block], language: str, candidate: re.Pattern[str]) -> Iterator[Sentence]:
    """The sentences in which `candidate` matches. No sentence runs over a line end."""
    for block in shard:
        for number, line in _lines(block, candidate):
            for start, end in spans(line := _CONTROLS.sub(" ", line), language):
                if candidate.search(text := normalize("NFC", original := line[start:end])):
                    yield Sentence(block.source, number, start, text, original)


def _lines(block: Block, candidate: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines in which `candidate` may match once they are composed."""
    text, index, end = block.text, 0, 0
    if not is_normalized("NFC", text):
        # Composing is quadratic in a run of accents, so a long line waits until it is cut into sentences.
        lines = enumerate(text.split("\n"), block.line)
        yield from (pair for pair in lines if len(pair[1]) > LONGEST or candidate.search(normalize("NFC", pair[1])))
        return
    while found := candidate.search(text, end):
        start = text.rfind("\n", 0, found.start()) + 1
        index += text.count("\n", end, start)
        end = text.find("\n", found.start()) + 1 or len(text)
        yield block.line + index, text[start:end].removesuffix("\n")
        index += 1


def spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends, without the blanks round it."""
    start = 0
    for end in (*_ends(text, language), len(text)):
        while start < end:
            cut = end
            if end - start > LONGEST:
                found = _BREAK.match(text, start + LONGEST // 2, start + LONGEST)
                cut = found.end() if found else start + LONGEST
            if piece := text[start:cut].lstrip():
                yield cut - len(piece), cut - len(piece) + len(piece.rstrip())
            start = cut


def _ends(text: str, language: str) -> list[int]:
    if language == "ja":
        return [found.end() for found in _JAPANESE_END.finditer(text) if found.lastindex]
    stops = _SPACED_END.finditer(text)
    return [
        s.end() for s in stops if s[0][0] != "." or not _ABBREVIATION.search(text, max(s.start() - 4, 0), s.start())
    ]


def letters(sentence: str) -> str:
    """What copies of a sentence share, whatever their blanks, punctuation, case, width and composition."""
    return _NOT_LETTERS.sub("", normalize("NFKC", sentence)).casefold()


def fingerprint(plain: str) -> int:
    """64 bits for a sentence's `letters`, the same in every process."""
    return int.from_bytes(blake2b(plain.encode(), digest_size=8).digest(), signed=True)


class HeldOut:
    """Texts that must not be learnt from. Other text may be cut elsewhere, so a long overlap counts too."""

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self._run = run = 10 if language == "ja" else 30
        self._whole: set[str] = set()
        for text in set(texts):
            # A line end may close a title, or merely wrap a sentence.
            for line in {*text.splitlines(), " ".join(text.splitlines())}:
                pieces = [line[start:end] for start, end in spans(line, language)]
                quoted = [part for piece in pieces if "。" in piece[:-1] for part in piece.split("。")]
                self._whole.update(map(letters, pieces + quoted))
        self._runs: dict[str, list[str]] = {}
        for held in self._whole:
            for start in range(0, len(held) - run + 1, run):
                self._runs.setdefault(held[start : start + run], []).append(held)

    def __contains__(self, sentence: str) -> bool:
        return self.holds(letters(sentence))

    def holds(self, plain: str) -> bool:
        """Whether a sentence with these `letters` is one of the texts' sentences, contains one or is a part of one."""
        shared = self._runs.keys() & _cutter(len(plain), self._run)(plain)
        return plain in self._whole or any(plain in held or held in plain for run in shared for held in self._runs[run])


@lru_cache(256)
def _cutter(length: int, run: int) -> Callable[[str], Any]:
    """What gives every run of letters in a text of this length, in one call."""
    return itemgetter(slice(0), slice(0), *(slice(start, start + run) for start in range(length - run + 1)))
