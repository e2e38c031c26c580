"""Japanese, through MeCab with unidic-lite."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, compress
from sys import intern
from typing import Any

import MeCab
import unidic_lite

from ibaraki.language.analyser import ANALYSING
from ibaraki.language.base import MULTILINGUAL_ENCODER, Language
from ibaraki.language.finding import Finder
from ibaraki.language.japanese_finder import JapaneseFinder
from ibaraki.language.japanese_heads import head_guesses
from ibaraki.language.normalising import TO_HIRAGANA
from ibaraki.language.tokens import TermRole, Tokens
from ibaraki.task.types import Item

# %M is the surface with the blanks before it, so lengths add up to offsets. Fields: see unidic-lite's dicrc.
_KNOWN = r"%M\t%f[10]\t%f[7]\t%F-[0,1,2,3]\t%f[5]\t%f[12],%f[17]\n"
_UNKNOWN = r"%M\t%m\t%m\t%F-[0,1,2,3]\t\t,\n"
_BLANKS = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")
# MeCab gives up on a huge input and is quadratic in a long run of one kind of character.
_PIECE = re.compile(r".{1,2000}(?:[。！？ ]|\Z)|.{1,2000}", re.DOTALL)
_KANA_BASE = 18
_COST_FACTOR = 700
"""From dicrc: a cost is this many times a log weight."""
_TERM_ROLES = {  # The first that a tag begins with.
    ("名詞-数詞", "代名詞", "連体詞", "接続詞", "感動詞", "形容詞-非自立可能"): TermRole.ALONE,
    ("動詞-非自立可能",): TermRole.ALONE,
    ("名詞-固有名詞",): TermRole.ANYWHERE,
    ("名詞-助動詞語幹", "形状詞-助動詞語幹"): TermRole.NONE,
    ("名詞", "動詞", "形容詞", "形状詞", "副詞"): TermRole.ANYWHERE | TermRole.HEADWORD,
    ("接頭辞",): TermRole.FIRST | TermRole.INSIDE,
    ("接尾辞",): TermRole.INSIDE | TermRole.LAST,
    ("助詞",): TermRole.INSIDE,
}


class _Rows(dict[str, tuple[Any, ...]]):
    """A token's fields by its line of output. Its occurrences share their strings, which saves time and memory."""

    def __missing__(self, line: str) -> tuple[Any, ...]:
        if len(self) > 60_000:
            self.clear()
        surface, base, lemma, tag, form, _ = line.split("\t")
        row = self[line] = surface.lstrip(" "), base, lemma, intern(tag), intern(form), len(surface), line
        return row


class Japanese(Language):
    spaced = False
    word_vectors = "japanese"
    encoders = (MULTILINGUAL_ENCODER, "FacebookAI/xlm-roberta-base")

    def __init__(self) -> None:
        # An empty rc file and the dictionary's path keep a system-wide MeCab set-up out.
        options = ["-r", os.devnull, "-d", unidic_lite.DICDIR, "-O", "", "-F", _KNOWN, "-U", _UNKNOWN, "-E", "."]
        self._model = MeCab.Model(shlex.join(options))
        self._tagger = self._model.createTagger()
        self._rows = _Rows()
        self.version = f"MeCab {MeCab.VERSION}, UniDic {unidic_lite.VERSION.strip()}"
        self.is_content = cache(self.is_content)  # type: ignore[method-assign]

    def term_role(self, tag: str) -> TermRole:
        return next((role for tags, role in _TERM_ROLES.items() if tag.startswith(tags)), TermRole.NONE)

    def finder(self, items: Iterable[Item], spellings: Mapping[str, Sequence[str]]) -> Finder:
        return JapaneseFinder(self, items, spellings)

    def _parse(self, text: str) -> str:
        with ANALYSING:
            lines: str = self._tagger.parse(text)
        return lines

    def tokens(self, text: str) -> Tokens:
        text = text if text.isprintable() else _BLANKS.sub(" ", text)
        if len(text) <= 2000:
            lines = self._parse(text).split("\n")[:-1]
        else:
            lines, blanks = [], ""
            for piece in _PIECE.findall(text):
                found = self._parse(piece).split("\n")[:-1]
                if found:
                    found[0], blanks = blanks + found[0], ""
                blanks += piece[len(piece.rstrip(" ")) :]
                lines += found
        if not lines:
            return Tokens([], [], [], [], [], [], [])
        surfaces, bases, lemmas, tags, forms, lengths, entries = zip(*map(self._rows.__getitem__, lines), strict=True)
        tokens = Tokens([*surfaces], [*bases], [*lemmas], [*tags], [*forms], [*accumulate(lengths)], [*entries])
        return _without_wide_blanks(tokens) if "\u3000" in text else tokens

    def is_whole(self, text: str, start: int, end: int, suffix: bool = True) -> bool:
        """This takes a third of the time that `tokens` does."""
        text = text if text.isprintable() else _BLANKS.sub(" ", text)
        first, last = len(text[:start].encode()), len(text[:end].encode())
        with ANALYSING:  # the next parse overwrites the nodes
            node, at = self._tagger.parseToNode(text).next, 0
            while node and (at := at + node.rlength) <= first:
                node = node.next
            if not node or at - node.length != first:
                return False
            if at == last:
                return suffix or not self.is_suffix(node.feature)
            while at < last and (node := node.next):
                at += node.rlength
        return at == last

    def guesses(self, tokens: Tokens, begin: int, first: int, last: int, end: int) -> Mapping[str, float]:
        return head_guesses(tokens, begin, first, last, end)

    def readings(self, text: str, start: int, end: int) -> dict[str, float]:
        """MeCab's lattice holds every word of the dictionary that could begin there, with its marginal probability."""
        text = text if text.isprintable() else _BLANKS.sub(" ", text)
        words = []
        with ANALYSING:
            lattice = MeCab.Lattice()  # the model's createLattice gives one that is never freed
            lattice.set_request_type(MeCab.MECAB_MARGINAL_PROB)
            lattice.set_sentence(text)
            lattice.set_theta(1 / _COST_FACTOR)
            self._tagger.parse(lattice)
            node = lattice.begin_nodes(len(text[:start].rstrip(" ").encode()))  # a word takes in the blanks before it
            while node:
                if len(fields := node.feature.split(",")) > _KANA_BASE:  # an unknown word has no reading
                    words.append((fields[_KANA_BASE].translate(TO_HIRAGANA), node.length, node.prob))
                node = node.bnext
        size, found = len(text[start:end].encode()), dict[str, float]()
        own = [reading for reading, length, _ in words if length == size]
        for reading, length, chance in words:
            if length > size:  # 高位, read こうい, shows that 高 is read こう
                reading = max(filter(reading.startswith, own), key=len, default=reading)
            elif length < size:  # 一日 may be two words, and the first then tells its reading well enough
                reading += "…"
            found[reading] = found.get(reading, 0) + chance
        return found


def _without_wide_blanks(tokens: Tokens) -> Tokens:
    """To MeCab a full-width blank is a word, which rightly parts its neighbours (五　石壁). It is no feature."""
    words = [not surface.isspace() for surface in tokens.surfaces]
    return Tokens._make(list(compress(column, words)) for column in tokens)
