"""Where sentences begin and end, and when two are the same."""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from unicodedata import normalize

_JAPANESE = re.compile(r"[^\s。｡！？][^\n。｡！？]{0,1000}[。｡！？]*[」』）)]*")
_SPACED = re.compile(r"\S.{0,1000}?(?:[.!?]+[\"'”’)]*(?=\s+[^a-z\s])|$)|\S.{0,1000}", re.MULTILINE)
_NOT_LETTERS = re.compile(r"[\W_]+")


def spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    for found in (_JAPANESE if language == "ja" else _SPACED).finditer(text):
        yield found.start(), found.start() + len(found[0].rstrip())


def letters(sentence: str) -> str:
    """What copies of a sentence share, whatever their blanks, punctuation, case, width and composition."""
    return _NOT_LETTERS.sub("", normalize("NFKC", sentence)).casefold()


def fingerprint(sentence: str) -> int:
    return int.from_bytes(blake2b(letters(sentence).encode(errors="replace"), digest_size=8).digest())


class HeldOut:
    """Texts that must not be learnt from. It holds a sentence of theirs, a long part of one, and what quotes one."""

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self._run = run = 10 if language == "ja" else 30
        self._whole: set[str] = set()
        for text in set(texts):
            for version in {text, text.replace("\n", " ")}:
                self._whole.update(letters(version[start:end]) for start, end in spans(version, language))
        self._runs: dict[str, list[str]] = {}
        for held in self._whole:
            for start in range(0, len(held) - run + 1, run):
                self._runs.setdefault(held[start : start + run], []).append(held)

    def __contains__(self, sentence: str) -> bool:
        own, run = letters(sentence), self._run
        shared = self._runs.keys() & [own[start : start + run] for start in range(len(own) - run + 1)]
        return own in self._whole or any(own in held or held in own for key in shared for held in self._runs[key])
