"""An instance to its `Context`."""

import re
from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any
from unicodedata import normalize

from ibaraki.task.types import Instance
from ibaraki.text.tokens import GAP, Analyser, Context, Tokens

REACH = 1000
"""Characters on each side of the head that are analysed."""

_SENTENCE_ENDS = frozenset("。！？!?．.")
_WRAPPED = re.compile(r"(?<=[^\x00-\x7f])\r?\n(?=[^\x00-\x7f\u3000])")


@cache
def analyser(language: str) -> Analyser:
    """This process's analyser for a language. A MeCab tagger cannot be sent to a worker, so each makes its own."""
    if language == "ja":
        from ibaraki.text.mecab import Japanese

        return Japanese()
    from ibaraki.text.spaced import Spaced

    return Spaced(language)


def analyse(instance: Instance, language: str) -> Context:
    text, start, end = instance.text, instance.start, instance.end
    parts = [normalize("NFC", part) for part in (text[:start][-REACH:], text[start:end], text[end : end + REACH])]
    if language == "ja" and "\n" in text:  # a line feed inside Japanese text would split a word
        parts = [_WRAPPED.sub("", f"あ{part}あ")[1:-1] for part in parts]
    if not (parts[1].strip() and parts[1].isprintable()) and not analyser(language).tokens(parts[1]).ends:
        parts[1] = GAP  # a head of blanks alone would leave no token
    tokens = analyser(language).tokens("".join(parts))
    return context_at(instance, tokens, len(parts[0]), len(parts[0]) + len(parts[1]), language)


def context_at(instance: Instance, tokens: Tokens, start: int, end: int, language: str) -> Context:
    """The context of the head at characters `start` to `end` of text that is already analysed."""
    words = analyser(language)
    tokens = _cut(_cut(tokens, start, keep_right=True), end, keep_right=False)
    count = len(tokens.ends)
    first = min(bisect_right(tokens.ends, start), count - 1)
    last = max(bisect_right(tokens.ends, end), first + 1)
    # Corpora differ in whether a marked head takes in its auxiliaries. Here it never does.
    last = next((index for index in range(first + 1, last) if words.is_ending(tokens.tags[index])), last)
    stops = [index for index, surface in enumerate(tokens.surfaces) if surface in _SENTENCE_ENDS]
    stops = [index for index in stops if not _inside_number(tokens, index)]
    begin = max((index + 1 for index in stops if index < first), default=0)
    finish = min((index + 1 for index in stops if index >= last), default=count)
    return Context(instance, tokens, list(map(words.is_content, tokens.tags)), begin, first, last, finish)


def _inside_number(tokens: Tokens, index: int) -> bool:
    around = tokens.surfaces[max(index - 1, 0) : index + 2]
    return len(around) == 3 and around[0].isdigit() and around[1] in ".．" and around[2].isdigit()


def _cut(tokens: Tokens, offset: int, keep_right: bool) -> Tokens:
    """Tokens with a boundary at `offset`. The head 国内 cuts the token 国内外 in two, each its own base form."""
    index = bisect_left(tokens.ends, offset)
    if index == len(tokens.ends) or not tokens.start(index) < offset < tokens.ends[index]:
        return tokens
    at = offset - tokens.start(index)
    halves = [tokens.surfaces[index][:at], tokens.surfaces[index][at:]]
    bases, lemmas, forms = halves.copy(), halves.copy(), ["", ""]
    if tokens.forms[index] and not keep_right:  # an inflected word that is marked by its stem is still that word
        bases[0], lemmas[0], forms[0] = tokens.bases[index], tokens.lemmas[index], tokens.forms[index]
    pieces: list[Any] = [halves, bases, lemmas, [tokens.tags[index]] * 2, forms, [offset, tokens.ends[index]]]
    columns: list[Any] = list(tokens)
    return Tokens._make(old[:index] + new + old[index + 1 :] for old, new in zip(columns, pieces, strict=True))
