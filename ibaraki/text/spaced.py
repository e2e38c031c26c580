"""Languages that put spaces between words. Base forms are Snowball stems where the language has a stemmer."""

import re
from functools import lru_cache
from itertools import accumulate

import Stemmer

from ibaraki.text.english import FUNCTION_WORDS
from ibaraki.text.tokens import Tokens

# Anything but blanks and punctuation is a letter, because \w leaves out the vowel signs of Indic scripts.
_LETTER = r"[^\s\x00-\x2f:-@\[-`{-\xa9\xab-\xb4\xb6-\xb9\xbb-\xbf\u060c\u0964\u2000-\u206f\u3000-\u303f]"
_TOKEN = re.compile(rf"\s*(?:n't\b|{_LETTER}+|['’](?:s|re|ve|ll|d|m)\b|\S)")


class Spaced:
    def __init__(self, language: str) -> None:
        try:
            self._stem = Stemmer.Stemmer(language).stemWord
        except KeyError:
            self._stem = str
        self._function_words = FUNCTION_WORDS if language == "en" else {}
        self._word = lru_cache(1 << 17)(self._analyse)

    def tokens(self, text: str) -> Tokens:
        pieces = _TOKEN.findall(text.rstrip())
        if not pieces:
            return Tokens([], [], [], [], [], [])
        surfaces, bases, tags, forms = map(list, zip(*map(self._word, pieces), strict=True))
        return Tokens(surfaces, bases, bases, tags, forms, list(accumulate(map(len, pieces))))

    def _analyse(self, piece: str) -> tuple[str, str, str, str]:
        """With no tagger, the tag is a function word's class or a word's shape, and the form is its ending."""
        word = piece.lstrip()
        lower = word.lower()
        if lower in self._function_words:
            return word, lower, "function-" + self._function_words[lower], ""
        if not word[0].isalnum():
            return word, lower, "mark-" + word, ""
        if word[0].isdigit():
            return word, lower, "content-number", ""
        stem = self._stem(lower)
        if not self._function_words and len(word) < 4:  # short words are mostly function words in any language
            return word, stem, "function-short", ""
        ending = lower[len(stem) :][-3:] if lower.startswith(stem) else lower[-2:]
        return word, stem, "content-name" if word[0].isupper() else "content-word", ending

    def is_content(self, tag: str) -> bool:
        return tag[0] == "c"

    def is_ending(self, tag: str) -> bool:
        return False

    def part_of_speech(self, tag: str) -> str:
        return "other"
