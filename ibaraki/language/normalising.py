"""The one form in which text is analysed, searched and compared, with a map back to the text as it was written.

It has no ruby and no invisible characters, its kana are full-width, its radicals are kanji, and it is composed (NFC).
Full-width digits, letters and punctuation stay in Japanese: UniDic lists them so, and saved models have learnt them so.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from operator import itemgetter
from typing import NamedTuple
from unicodedata import category, is_normalized, normalize

Edit = tuple[int, int, str]
"""A start and an end, and what replaces the text between them."""
_Change = tuple[int, int, int, int]
"""The start and end of a piece before an edit, and after it."""
_BEFORE, _AFTER = 0, 2
_START = {side: itemgetter(side) for side in (_BEFORE, _AFTER)}


class Normalised(NamedTuple):
    text: str
    steps: tuple[list[_Change], ...] = ()
    """What each round of edits moved."""

    def edited(self, edits: Iterable[Edit]) -> "Normalised":
        """After some more edits, which are in order and do not overlap."""
        pieces: list[str] = []
        changes, done, shift = [], 0, 0
        for start, end, new in edits:
            pieces += self.text[done:start], new
            if len(new) != end - start:
                changes.append((start, end, start + shift, start + shift + len(new)))
                shift += len(new) - (end - start)
            done = end
        if not pieces:
            return self
        return Normalised("".join([*pieces, self.text[done:]]), (*self.steps, changes) if changes else self.steps)

    def then(self, later: "Normalised") -> "Normalised":
        """After the edits that made `later` from this text."""
        return Normalised(later.text, self.steps + later.steps)

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` was written. What was dropped just before or after it is no part of it."""
        for changes in reversed(self.steps):
            start, end = _moved(changes, start, end, _AFTER, _BEFORE)
        return start, end

    def from_original(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the original lies in `text`. It is empty if all of it was dropped."""
        for changes in self.steps:
            start, end = _moved(changes, start, end, _BEFORE, _AFTER)
        return start, end


def _moved(changes: list[_Change], start: int, end: int, source: int, target: int) -> tuple[int, int]:
    """A span on the other side of some changes. An edge inside a changed piece moves out to take in all of it."""
    if index := bisect_right(changes, start, key=_START[source]):
        change = changes[index - 1]
        beyond = start - change[source + 1]
        if beyond >= 0 and (index == len(changes) or end <= changes[index][source]):  # no change touches it
            return change[target + 1] + beyond, change[target + 1] + beyond + end - start
        start = change[target] if beyond < 0 else change[target + 1] + beyond
    if index := bisect_left(changes, end, key=_START[source]):
        change = changes[index - 1]
        end = change[target + 1] + max(end - change[source + 1], 0)
    return start, max(start, end)


_KANJI = "一-鿿㐀-䶿々〆〇ヶ\u2e80-\u2fdf\uf900-\ufaff\U00020000-\U0003ffff"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_INVISIBLE = "\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"
# Radicals, ligatures, Arabic and vertical presentation forms, half-width kana, and mathematical letters.
_VARIANTS = "\u2e80-\u2fdf\ufb00-\ufb06\ufb50-\ufdef\ufe10-\ufe18\ufe70-\ufefc\uff61-\uff9f\U0001d400-\U0001d7ff"
_LATIN = "A-Za-zÀ-ɏ"
_HIRAGANA, _KANA = "[ぁ-ゖゝゞー]{1,20}", "[ぁ-ヿｦ-ﾟ\u3099\u309a／″＼ ]{1,40}"
TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
"""From katakana, for `str.translate`."""
# PDFs hold these radicals in place of kanji. NFKC leaves most alone, and gives Chinese forms for the last three.
_KANJI_OF = dict(zip("⺠⻁⻄⻆⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾⿈⿊", "民虎西角長青食骨鬼麦黄斉歯竜亀戸黄黒", strict=True))
_RESPELT = str.maketrans({**_KANJI_OF, "’": "'", "ʼ": "'", "´": "'", "゛": "\u3099", "゜": "\u309a"})

_MAY_BE_RESPELT = "\u2e80-\u2fdf゛゜’ʼ´\ufb00-\ufefc\uff61-\uff9f\U0001d400-\U000e01ef"

# Each pattern begins with one set of characters, which `re` scans for quickly. A branch then looks back at which it is.
_MARKUP = re.compile(
    rf"""[{_INVISIBLE}《（(［\[｜|{{<\ufff9\ufffa] (?:
      (?<=[{_INVISIBLE}\ufff9])
    | (?<=[{_KANJI}{_SELECTORS}].) (?: (?<=《){_KANA}》 | (?<=[（(]){_HIRAGANA}[）)] | (?<=\[){_HIRAGANA}\] )
    | (?<=[｜|]) (?P<barred>[^｜|《》\n]{{1,40}}) 《[^《》\n]{{1,60}}》  # Aozora Bunko's ruby over any text
    | (?<=［) ＃[^［］\n]{{1,200}}］  # and its editors' notes
    | (?<=\{{) (?P<braced>[{_KANJI}]{{1,20}}) \|{_KANA}\}}  # Markdown's
    | (?<=<) (?i: r[tp](?:\ [^<>\n]{{0,200}})?> [^<\n]{{0,200}} | /?(?:ruby|r[btp]|rtc)(?:\ [^<>\n]{{0,200}})?> )
    | (?<=\ufffa) [^\ufffb\n]{{0,60}}\ufffb  # Unicode's interlinear annotation
    )""",
    re.VERBOSE,
)
_RESPELLING = re.compile(
    rf"""[{_MAY_BE_RESPELT}] (?:
      (?P<selector> (?<=[{_SELECTORS}]) [{_SELECTORS}]* )
    | (?<=[{_VARIANTS}]) | (?<=[か-とは-ほカ-トハ-ホウ][゛゜]) | (?<=[{_LATIN}\d\ ][’ʼ´]) (?=[{_LATIN}])
    )""",
    re.VERBOSE,
)
_UNUSUAL = re.compile(rf"[{_INVISIBLE}《（(［\[｜|{{<\ufff9\ufffa{_MAY_BE_RESPELT}]")
_WIDE = re.compile("[！-～]+")


def normalised(text: str, narrow: bool = False) -> Normalised:
    """`narrow` also turns full-width letters, digits and punctuation into ASCII. No line end is added or dropped."""
    result = Normalised(text)
    if narrow and not text.isascii():
        result = result.edited((*run.span(), normalize("NFKC", run[0])) for run in _WIDE.finditer(text))
    if _UNUSUAL.search(result.text):
        result = result.edited(_markup(result.text))
        result = result.edited(_respellings(result.text))
    return result if is_normalized("NFC", result.text) else result.edited(_compositions(result.text))


def normal_parts(text: str, start: int, end: int, reach: int, narrow: bool = False) -> tuple[str, str, str]:
    """A head and up to `reach` characters on each side of it, normalised together: ruby may follow the head."""
    parts = text[max(start - reach, 0) : start], text[start:end], text[end : end + reach]
    whole = normalised("".join(parts), narrow)
    start, end = whole.from_original(len(parts[0]), len(parts[0]) + len(parts[1]))
    if start == end:  # the head is marked inside what looks like ruby
        left, head, right = (normalised(part, narrow).text for part in parts)
        return left, head, right
    return whole.text[:start], whole.text[start:end], whole.text[end:]


def _markup(text: str) -> Iterator[Edit]:
    """Drops ruby, but not the text under it, and invisible characters."""
    for found in _MARKUP.finditer(text):
        if base := found.lastgroup:
            yield found.start(), found.start(base), ""
            yield found.end(base), found.end(), ""
        else:
            yield found.start(), found.end(), ""


def _respellings(text: str) -> Iterator[Edit]:
    done = 0
    for found in _RESPELLING.finditer(text):
        start, end = found.span()
        if not found.lastgroup:
            yield start, end, normalize("NFKC", found[0].translate(_RESPELT))
        elif start > done:  # a variation selector belongs to the character before it
            yield start - 1, end, text[start - 1]
        else:
            yield start, end, ""
        done = end


def _compositions(text: str) -> Iterator[Edit]:
    done = 0
    for found in _composable().finditer(text):
        start = max(found.start() - 1, done)
        done = found.end()
        yield start, done, normalize("NFC", text[start:done])


@cache
def _composable() -> re.Pattern[str]:
    """A character that NFC may change, with the accents after it. Composing is quadratic in their number."""
    characters = [*map(chr, range(0x300, 0x3100)), *map(chr, range(0xFB1D, 0xFB50))]
    marks = "".join(c for c in characters if category(c)[0] == "M") + "\u1160-\u11ff"  # and Hangul's vowels and finals
    others = "".join(c for c in characters if not is_normalized("NFC", c)) + "\uf900-\ufaff\U0002f800-\U0002fa1f"
    return re.compile(f"[{marks}{others}][{marks}]{{0,30}}")
