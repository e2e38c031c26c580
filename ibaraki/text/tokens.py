"""Analysed text, in columns."""

from typing import NamedTuple, Protocol

from ibaraki.task.types import Instance

GAP = "〓"
"""Stands for a slot in a TM phrase. No feature includes or crosses it."""


class Tokens(NamedTuple):
    surfaces: list[str]
    bases: list[str]
    """Base forms that keep the spelling: 超える for 超え."""
    lemmas: list[str]
    """Base forms shared by a word's spellings: 越える for 超え."""
    tags: list[str]
    """Parts of speech, from coarse to fine, joined by `-`."""
    forms: list[str]
    """Inflections."""
    ends: list[int]
    """Where each token ends in the text."""

    def start(self, index: int) -> int:
        return self.ends[index] - len(self.surfaces[index])


class Analyser(Protocol):
    def tokens(self, text: str) -> Tokens:
        """The tokens of composed (NFC) text."""

    def is_content(self, tag: str) -> bool: ...

    def is_ending(self, tag: str) -> bool:
        """Whether such a token ends a marked head: the で of 休んでいます."""

    def part_of_speech(self, tag: str) -> str: ...


class Context(NamedTuple):
    """An analysed instance: tokens `first` to `last` are the head, and `begin` to `end` its sentence."""

    instance: Instance
    tokens: Tokens
    content: list[bool]
    begin: int
    first: int
    last: int
    end: int
