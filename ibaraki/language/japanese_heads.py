"""What UniDic tells of a Japanese head: the word that it lies in, and the compound that it may be part of."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ibaraki.language.normalising import TO_HIRAGANA
from ibaraki.language.tokens import Tokens

_READING = 0.4
"""The strength of a guess at the reading. The lemma and the origin say most of what it does."""
_SOUND, _ORIGIN, _NUMBER = 0.75, 0.7, 1.4
"""The strengths of what is known of a compound's other parts."""
_IN_COMPOUNDS = ("名詞", "接頭辞", "接尾辞")
_DIGITS = re.compile(r"\d{1,8}\Z")


class _UnidicWord(NamedTuple):
    """A line of the analyser's output, which `Tokens.entries` keeps."""

    surface: str
    lemma: str
    tag: str
    origin: str
    """Native, Chinese, foreign or a name."""
    kana: str

    @classmethod
    def of(cls, line: str) -> "_UnidicWord":
        surface, _, lemma, tag, _, rest = line.lstrip(" ").split("\t")
        return cls(surface, lemma, tag, *rest.split(",", 1))


def head_guesses(tokens: Tokens, begin: int, first: int, last: int, end: int) -> Mapping[str, float]:
    """`Language.guesses`. A head's sound and sense often follow from its neighbours in a compound: 一歩, 五分, 三分."""
    surfaces, entries = tokens.surfaces, tokens.entries
    guesses = dict(_of_word("".join(surfaces[first:last]), *entries[first:last]))
    if first > begin:
        guesses |= _of_neighbour(entries[first - 1], surfaces[first - 1], before=True)
        if surfaces[first - 1][-1:].isdecimal():
            guesses |= _of_number("".join(surfaces[begin:first]))
    if last < end:
        guesses |= _of_neighbour(entries[last], surfaces[last], before=False)
    return guesses


@lru_cache(1 << 12)
def _of_word(head: str, *entries: str) -> Mapping[str, float]:
    """The lemma, the origin and the reading of the whole words that a head lies in."""
    surfaces, lemmas, _, origins, kana = zip(*map(_UnidicWord.of, entries), strict=True)
    whole, reading = "".join(surfaces), "".join(kana).translate(TO_HIRAGANA)
    if head == whole:
        readings = [reading]
    else:  # in 高位, read こうい, 高 is read こ or こう
        openings = [reading[:cut] for cut in range(1, len(reading)) if whole.startswith(head)]
        readings = openings or [reading[cut:] for cut in range(1, len(reading)) if whole.endswith(head)]
    return {f"lemma {lemmas[-1]}": 1.0, f"origin {origins[0]}": 1.0, **dict.fromkeys(filter(None, readings), _READING)}


@lru_cache(1 << 14)
def _of_neighbour(line: str, surface: str, before: bool) -> Mapping[str, float]:
    """Its origin, and the sound with which it meets the head. What the head has cut off a word has neither."""
    entry = _UnidicWord.of(line)
    if entry.surface != surface or not entry.kana or not entry.tag.startswith(_IN_COMPOUNDS):
        return {}
    if before:
        return {f"after origin {entry.origin}": _ORIGIN, f"after sound {entry.kana[-1]}": _SOUND}
    consonant = unicodedata.name(entry.kana[0], "?").split()[-1][0]  # KATAKANA LETTER KA
    return {f"before origin {entry.origin}": _ORIGIN, f"before sound {consonant}": _SOUND}


def _of_number(left: str) -> Mapping[str, float]:
    """The analyser cuts a number in full-width digits into many words, and knows no other."""
    found = _DIGITS.search(left[-8:])
    number = unicodedata.normalize("NFKC", found[0] if found else "")
    return {
        f"after number {number}": _NUMBER,
        f"after digit {number[-1:]}": _NUMBER,
        f"after {len(number)} digits": 0.7 * _NUMBER,
    }
