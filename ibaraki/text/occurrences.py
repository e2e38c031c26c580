"""Finding items' occurrences in running text, in any inflection and any of their spellings.

A regular expression proposes places, and the analyser decides whether the word is there.
"""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast
from unicodedata import normalize

from ibaraki.task.types import Item
from ibaraki.text.analysis import analyser
from ibaraki.text.tokens import Tokens

if TYPE_CHECKING:
    from ibaraki.text.mecab import Japanese

Head = tuple[int, int, str]
"""Start, end and item."""

WINDOW = 8
"""Characters analysed on each side of a Japanese candidate. What lies further off hardly ever changes its token."""

_KANA = re.compile("[ぁ-ヿ]+")
_KANJI = re.compile("[一-鿿々]+")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_ALONE = "(?<![一-鿿].)(?![一-鿿])"
_IRREGULAR = {"する": "さしすせ", "ずる": "じずぜ", "くる": "きくこ"}
# The analyser groups a run of katakana or of digits into one word, so a window takes in a run that it would cut.
_RUN = frozenset([*map(chr, range(0x30A1, 0x3100)), *"0123456789０１２３４５６７８９"])
_ENGLISH_ENDINGS = {"noun": ("s",), "verb": ("s", "ed", "ing"), "adjective": ("er", "est"), "adverb": ()}


class _Spelling(NamedTuple):
    item: str
    pos: str
    text: str
    onset: re.Pattern[str]
    """How each of its forms begins."""
    pieces: int
    """Its tokens when it stands alone."""
    kana: bool
    lemmas: frozenset[str]
    """What a spelling in kana must be read as. The かう of 買う is not 飼う."""


class JapaneseFinder:
    def __init__(self, items: Iterable[Item], spellings: Mapping[str, Sequence[str]]) -> None:
        spelt = [spelling for item in items for spelling in _japanese(item, spellings[item.id])]
        onsets = sorted({spelling.onset.pattern for spelling in spelt}) or ["(?!)"]
        self.candidate = re.compile("|".join(onsets))
        self._likely = re.compile("|".join(onset + _ALONE * (len(onset) == 1) for onset in onsets))
        self._spelt: dict[str, list[_Spelling]] = {}
        for spelling in sorted(spelt, key=lambda spelling: -len(spelling.text)):
            for letter in _IRREGULAR.get(spelling.text, spelling.text[0]):
                self._spelt.setdefault(letter, []).append(spelling)

    def may_hold(self, text: str) -> bool:
        """Whether a sentence with a candidate is worth analysing whole. A kanji beside another seldom is a word."""
        return bool(self._likely.search(text) or self.heads(text))

    def heads(self, text: str, tokens: Tokens | None = None, skip: Container[str] = ()) -> list[Head]:
        """The occurrences in a composed sentence. Without its `tokens`, only the candidates' surroundings are read."""
        heads: list[Head] = []
        covered: dict[str, int] = {}
        found = self.candidate.search(text)
        while found:
            start = found.start()
            for spelling in self._spelt[text[start]]:
                item = spelling.item
                if item in skip or covered.get(item, 0) > start or not spelling.onset.match(text, start):
                    continue
                if end := _end(spelling, tokens, start) if tokens else _end_in_window(spelling, text, start):
                    covered[item] = end
                    heads.append((start, end, item))
            found = self.candidate.search(text, start + 1)
        return heads


def _end_in_window(spelling: _Spelling, text: str, start: int) -> int:
    end, words = start + len(spelling.text), cast("Japanese", analyser("ja"))
    left, right = max(start - WINDOW, 0), end + WINDOW
    # A comma is a word of its own, so what lies beyond one does not bear on the candidate.
    left, right = max(text.rfind("、", left, start), left), text.find("、", end, right) + 1 or right
    while left and text[left] in _RUN and text[left - 1] in _RUN:
        left -= 1
    while right < len(text) and text[right] in _RUN and text[right - 1] in _RUN:
        right += 1
    if _KANJI.fullmatch(spelling.text):  # it has one form, so only the tokens' edges matter
        return end if words.is_whole(text[left:right], start - left, end - left) else 0
    found = _end(spelling, words.tokens(text[left:right]), start - left)
    return found and left + found


def _japanese(item: Item, spellings: Sequence[str]) -> Iterator[_Spelling]:
    texts = [text for spelling in spellings if (text := normalize("NFC", spelling).strip())]
    alone = {text: tokens for text in texts if (tokens := analyser("ja").tokens(text)).ends}
    sure = [text for text in alone if text == item.headword or not _KANA.fullmatch(text)]
    lemmas = frozenset([*sure, *(_lemma(alone[text], -1) for text in sure)])
    for text, tokens in alone.items():
        onset = re.escape(text)
        inflects = item.pos in ("verb", "adjective") or (tokens.forms[-1] and tokens.bases[-1] == tokens.surfaces[-1])
        if inflects and text[-2:] in _IRREGULAR:
            onset = f"{re.escape(text[:-2])}[{_IRREGULAR[text[-2:]]}]"
        elif inflects and len(text) > 1 and text[-1] in "うくぐすつぬぶむるい":
            onset = re.escape(text[:-1]) + ("" if _may_end_at_stem(text) else "[ぁ-ヿ]")
        kana = bool(_KANA.fullmatch(text))
        required = frozenset() if text in sure else lemmas
        yield _Spelling(item.id, item.pos, text, re.compile(onset), len(tokens.ends), kana, required)


def _may_end_at_stem(word: str) -> bool:
    """Whether a form can be the bare stem, as 高 and 出 can. 書く and 作る always go on in kana."""
    return word[-1] == "い" or (
        word[-1] == "る" and (bool(_KANA.match(word[-2])) or word in analyser("ja").tokens(word[:-1] + "ます").bases)
    )


def _lemma(tokens: Tokens, index: int) -> str:
    return tokens.lemmas[index].partition("-")[0]


def _end(spelling: _Spelling, tokens: Tokens, start: int) -> int:
    """Where the spelling ends, if whole tokens from `start` spell it (国内 in 日本/国/内); else 0."""
    first, rest = bisect_right(tokens.ends, start), spelling.text
    for index in range(first, len(tokens.ends)):
        surface, base, tag = tokens.surfaces[index], tokens.bases[index], tokens.tags[index]
        if tokens.start(index) != start:
            break
        verb = tag.startswith("動詞")
        if (
            base == rest
            # The 近く of 近くなった is filed under 近い. But the 動き of 動きます is no noun.
            or (surface == rest and not (verb and index == first and _HIRAGANA.search(rest)))
            # Potential and classical forms (書ける, 言ふ) have base forms of their own.
            or (verb and _lemma(tokens, index) == rest)
        ):
            fits = not spelling.kana or _reads_as(spelling, tokens, first, index)
            return tokens.ends[index] if fits else 0
        if not rest.startswith(surface) or rest == surface:
            break
        start, rest = tokens.ends[index], rest[len(surface) :]
    return 0


def _reads_as(spelling: _Spelling, tokens: Tokens, first: int, last: int) -> bool:
    """Whether tokens that sound like a spelling in kana are that word."""
    if last > first:
        return last - first + 1 == spelling.pieces
    if spelling.lemmas:
        return _lemma(tokens, last) in spelling.lemmas
    words, tag = analyser("ja"), tokens.tags[last]
    if spelling.pos == "other":
        return True
    return (words.part_of_speech(tag) == "verb") == (spelling.pos == "verb") and not words.is_ending(tag)


class SpacedFinder:
    """English by its inflections, since stems join `activate` with `activity`. Other languages by their stems."""

    def __init__(self, items: Iterable[Item], spellings: Mapping[str, Sequence[str]], language: str) -> None:
        self._language = language
        self._spelt: dict[str, list[tuple[list[str], str]]] = {}
        for item in items:
            forms = [*spellings[item.id], *(_english(item) if language == "en" else ())]
            for form in sorted(set(forms), key=lambda form: (-len(form), form)):
                if words := self._words(analyser(language).tokens(normalize("NFC", form))):
                    self._spelt.setdefault(words[0], []).append((words, item.id))
        # A stemmer may change any letter (Häuser, haus), so only English has a pattern that rules sentences out.
        self.candidate = re.compile(_any_of(self._spelt) if language == "en" else r"\S")

    def may_hold(self, text: str) -> bool:
        return True

    def _words(self, tokens: Tokens) -> list[str]:
        return [surface.lower() for surface in tokens.surfaces] if self._language == "en" else tokens.bases

    def heads(self, text: str, tokens: Tokens | None = None, skip: Container[str] = ()) -> list[Head]:
        tokens = tokens or analyser(self._language).tokens(text)
        words = self._words(tokens)
        heads: dict[tuple[int, str], Head] = {}
        for index, word in enumerate(words):
            for spelling, item in self._spelt.get(word, ()):
                if item not in skip and words[index : index + len(spelling)] == spelling:
                    heads.setdefault((index, item), (tokens.start(index), tokens.ends[index + len(spelling) - 1], item))
        return list(heads.values())


def _english(item: Item) -> Iterator[str]:
    """The regular inflections. Irregular ones are known from the training heads."""
    words = item.headword.lower().split() or [""]
    at = 0 if item.pos == "verb" else len(words) - 1
    word = words[at]
    for ending in _ENGLISH_ENDINGS.get(item.pos, ("s", "ed", "ing")):
        if re.search("[^aeiou]y$", word) and ending != "ing":
            forms = [word[:-1] + "i" + ("es" if ending == "s" else ending)]
        elif ending == "s":
            forms = [word + "es"] if re.search("([sxz]|sh)$", word) else [word + "s"]
            forms += [word + "es"] if word.endswith(("o", "ch")) else []
        elif word.endswith("e"):
            stem = re.sub("ie$", "y", word) if ending == "ing" else word[:-1]
            forms = [re.sub("(?<=.[^eoy])e$", "", stem) + ending if ending == "ing" else stem + ending]
        elif re.search("(^|[^aeiou]|qu)[aeiou][^aeiouwxy]$", word):  # hopped, never hoped; but visited and admitted
            forms = [word + word[-1] + ending] + [word + ending] * (len(re.findall("[aeiouy]+", word)) > 1)
        else:
            forms = [word + ending]
        yield from (" ".join([*words[:at], form, *words[at + 1 :]]) for form in forms)


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the start of any of the words, in any case. Branching on the first letter makes it quick."""
    rests: dict[str, list[str]] = {}
    for word in sorted(words):
        for letter in {word[0], word[0].upper()}:
            rests.setdefault(letter, []).append(re.escape(word[1:]))
    branches = (f"{re.escape(letter)}(?i:{'|'.join(rest)})" for letter, rest in sorted(rests.items()))
    return rf"(?<![A-Za-z])(?:{'|'.join(branches)})(?![a-z])"


Finder = JapaneseFinder | SpacedFinder


def finder(items: Iterable[Item], spellings: Mapping[str, Sequence[str]], language: str) -> Finder:
    return JapaneseFinder(items, spellings) if language == "ja" else SpacedFinder(items, spellings, language)
