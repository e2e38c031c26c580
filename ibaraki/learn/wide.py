"""Wide features: the head's form, its neighbours and their parts of speech, and words and kanji fading with distance.

A feature is one number: its template's place in the table of weights, then the codes of up to two strings. Saved
models name their templates, so what a name means never changes: a changed template takes a new name.

Templates of one kind are rows of a table, and are worked out together: a short text's time goes on calling numpy.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ibaraki.language.tokens import GAP, Context
from ibaraki.learn.arrays import Floats, Ints
from ibaraki.learn.sparse import Sparse
from ibaraki.learn.window import BITS, COLUMNS, MASK, Window, code, lemma_codes, window_of

_PLACES = {
    **{"-3": ("first", -3), "-2": ("first", -2), "-1": ("first", -1), "+1": ("last", 0), "+2": ("last", 1)},
    **{"head": ("last", -1), "end": ("end", -1), "end-1": ("end", -2)},
}
"""Tokens round the head, each counted from a position that a `Window` has."""
_NEIGHBOURS = [
    ("head", "head head"),
    ("head pos", "pos head"),
    ("head form", "form head"),
    *((f"word{at}", f"word {at}") for at in ("-3", "-2", "-1", "+1", "+2")),
    *((f"class{at}", f"class {at}") for at in ("-1", "+1")),
    *((f"pos{at}", f"pos {at}") for at in ("-2", "-1", "+1", "+2")),
    ("letter-1", "final -1"),
    ("letter+1", "initial +1"),
    *((f"shape{at}", f"shape {at}") for at in ("-1", "+1")),
    ("ending", "word end"),
]
"""A template, and which of the `COLUMNS` it reads at which of the `_PLACES`."""
_NEIGHBOUR_PAIRS = [
    *((f"form{at}", f"form {at}", f"subclass {at}") for at in ("-2", "-1", "+1", "+2")),
    *((f"words{a}{b}", f"word {a}", f"word {b}") for a, b in (("-2", "-1"), ("-1", "+1"), ("+1", "+2"))),
    ("pos+1+2", "pos +1", "pos +2"),
    ("head-1", "word -1", "head head"),
    ("head+1", "head head", "word +1"),
    ("ending", "word end-1", "word end"),
]
_PIECES = ("piece 1", "piece 2", "piece 3")
_CONTENT_WORDS = [
    ("near", "word", 1.0),
    ("{side} word", "word", 1.0),
    ("{side} pos", "pos", 1.0),
    *(("{side} piece", piece, 1.3) for piece in _PIECES),
]
"""A template, the column that it reads of each near content word, and the power of that word's weight."""
_FUNCTION_WORDS = [("{side} function", "word", 1.0), ("{side} phrase", "word", 0.5), ("{side} frame", "pos", 0.5)]
"""All but the first pair the function word with the word that it marks: a verb's arguments, with no parser."""


class Features(NamedTuple):
    rows: Ints
    codes: Ints
    values: Floats
    size: int
    """The number of contexts."""

    def indexed(self) -> tuple[Sparse, Ints]:
        """As a matrix, and the sorted codes of its columns."""
        known, columns = np.unique(self.codes, return_inverse=True)
        return Sparse(self.rows, columns, self.values, (self.size, len(known))), known

    def matrix(self, known: Ints) -> Sparse:
        """As a matrix over the columns of another, less the features that it lacks."""
        columns = known.searchsorted(self.codes)
        (found,) = (known.take(columns, mode="clip") == self.codes).nonzero() if len(known) else (columns[:0],)
        return Sparse(self.rows[found], columns[found], self.values[found], (self.size, len(known)))


def wide_features(contexts: Sequence[Context], weights: Mapping[str, float]) -> Features:
    return window_features(window_of(contexts), weights)


def window_features(window: Window, weights: Mapping[str, float]) -> Features:
    prefixes, scales, kinds = _numbered(*weights.items())
    rows, templates, codes, values = _joined([kind(window) for kind in kinds])
    values *= scales[templates]
    present = np.logical_and(codes & MASK, values).nonzero()
    return Features(rows[present], (codes | prefixes[templates])[present], values[present], len(window.first))


@lru_cache(64)
def _numbered(*weights: tuple[str, float]) -> tuple[Ints, Floats, list["_Kind"]]:
    """For each of the `_NAMES`, how its codes begin and what its values are multiplied by; and the kinds in use."""
    known = {name: (number << 2 * BITS, weight**0.5) for number, (name, weight) in enumerate(weights)}
    prefixes, scales = zip(*(known.get(name, (0, 0.0)) for name in _NAMES), strict=True)
    kinds = [kind for kind, templates in _KINDS.items() if np.take(scales, templates).any()]
    return np.array(prefixes), np.array(scales), kinds or [_neighbours]


def guess_feature(guess: str, weights: Mapping[str, float]) -> int:
    return list(weights).index("guess") << 2 * BITS | code(guess)


def name_of(feature: int, templates: Sequence[str], spelling: dict[int, str]) -> str:
    template, codes = templates[feature >> 2 * BITS], filter(None, (feature >> BITS & MASK, feature & MASK))
    of_letters = _NAMES.index(template) in _KINDS[_letters]
    return f"{template}={'+'.join(chr(code) if of_letters else spelling.get(code, '?') for code in codes)}"


def _pair(first: Ints, second: Ints) -> Ints:
    return np.where(first, first << BITS | second, 0)


_Entries = tuple[Ints, Ints, Ints, Floats]
"""Contexts, places in `_NAMES`, codes and values. The four arrays have one size, whatever their shapes."""
_Kind = Callable[[Window], _Entries]
_NAMES: list[str] = []


def _named(*names: str) -> Ints:
    _NAMES.extend(names)
    return np.arange(len(_NAMES) - len(names), len(_NAMES))


def _columns(names: Sequence[str]) -> Ints:
    return np.array([COLUMNS.index(name) for name in names])


class _Sided(NamedTuple):
    """A table of templates for the tokens on either side of the head."""

    templates: Ints
    """Of the left, and of the right."""
    columns: Ints
    powers: Floats

    @classmethod
    def of(cls, table: Sequence[tuple[str, str, float]]) -> "_Sided":
        names, columns, powers = zip(*table, strict=True)
        templates = [_named(*(name.format(side=side) for name in names)) for side in ("left", "right")]
        return cls(np.array(templates), _columns(columns), np.array(powers))

    def entries(self, window: Window, index: Ints, codes: Ints, weights: Floats) -> _Entries:
        templates = self.templates.take(window.offsets[index], axis=0, mode="clip")
        return window.rows[index].repeat(len(self.powers)), templates, codes, weights[:, None] ** self.powers


_CONTENT, _FUNCTION = _Sided.of(_CONTENT_WORDS), _Sided.of(_FUNCTION_WORDS)
_TOPIC, _PIECE, _PIECE_COLUMNS = _named("topic"), _named("piece"), _columns(_PIECES)
_FAR, _GUESS, _SENTENCE_LETTER = _named("far"), _named("guess"), _named("sentence letter")
_REACH = 8
"""Letters on each side of the head that count by their nearness."""
_NEAR_LETTERS = _named(*["left letter"] * _REACH, *["right letter"] * _REACH, "letters+1+2")[None]
_LETTER_FADE = np.append(0.8 ** np.r_[_REACH - 1 : -1 : -1, :_REACH], 1)[None]
_ROUND_HEAD = _named(*(row[0] for row in (*_NEIGHBOURS, *_NEIGHBOUR_PAIRS)))[None]
_ORIGINS = np.array([("first", "last", "end").index(origin) for origin, _ in _PLACES.values()])
_SHIFTS = np.array([shift for _, shift in _PLACES.values()])
_READ = [row[1].split() for row in _NEIGHBOURS] + [row[side].split() for side in (1, 2) for row in _NEIGHBOUR_PAIRS]
_READ_COLUMNS = _columns([column for column, _ in _READ])
_READ_PLACES = np.array([list(_PLACES).index(place) for _, place in _READ])


def _neighbours(window: Window) -> _Entries:
    begin, end = window.begin[:, None], window.end[:, None]
    places = np.array([window.first, window.last, window.end])[_ORIGINS].T + _SHIFTS
    places[:, -1:] = np.maximum(places[:, -1:], begin)  # a sentence of one word ends in that word twice
    places[(places < begin) | (places >= end)] = -1
    read = window.codes[places[:, _READ_PLACES], _READ_COLUMNS]
    singles, both = len(_NEIGHBOURS), _ROUND_HEAD.size
    read[:, singles:both] = _pair(read[:, singles:both], read[:, both:])
    rows = np.arange(len(read)).repeat(both)
    return rows, _ROUND_HEAD.repeat(len(read), axis=0), read[:, :both], np.ones(len(rows))


def _content_words(window: Window) -> _Entries:
    (index,) = (window.inside & window.content & (window.ranks < 6)).nonzero()
    return _CONTENT.entries(window, index, window.codes[index[:, None], _CONTENT.columns], 0.6 ** window.ranks[index])


def _function_words(window: Window) -> _Entries:
    distance = np.abs(window.offsets)
    (index,) = (window.inside & ~window.content & (distance < 9)).nonzero()
    marked = np.where(index > window.begin[window.rows[index]], index - 1, -1)
    word = window.words[index]
    codes = _pair(window.codes[marked[:, None], _FUNCTION.columns], word[:, None])
    codes[:, 0] = word
    return _FUNCTION.entries(window, index, codes, 0.75 ** (distance[index] - 1))


def _topic(window: Window) -> _Entries:
    (index,) = np.logical_and(window.content, window.offsets).nonzero()
    return _bag(_TOPIC, window.rows[index], window.words[index], np.ones(len(index)))


def _pieces(window: Window) -> _Entries:
    (index,) = (window.content & window.inside).nonzero()
    pieces = window.codes[index[:, None], _PIECE_COLUMNS]
    present = pieces.nonzero()
    index = index[present[0]]
    return _bag(_PIECE, window.rows[index], pieces[present], 0.85 ** window.ranks[index])


def _far_words(window: Window) -> _Entries:
    (index,) = np.logical_and(window.content, window.offsets).nonzero()
    values = (np.abs(window.offsets[index]) + 5) ** -0.5
    return window.rows[index], _FAR.repeat(len(index)), window.words[index], values


def _guesses(window: Window) -> _Entries:
    guesses = [context.guesses for context in window.contexts]
    rows, codes = np.arange(len(guesses)).repeat([*map(len, guesses)]), lemma_codes(chain.from_iterable(guesses))
    return rows, _GUESS.repeat(len(rows)), codes, np.array([value for own in guesses for value in own.values()])


def _letters(window: Window) -> _Entries:
    """Letters are the same however the analyser has cut the text into words. A letter's code is its code point."""
    texts = []
    for _, (surfaces, *_), _, begin, first, last, end, _ in window.contexts:
        left, right = "".join(surfaces[begin:first]), "".join(surfaces[last:end])
        texts.append(f"{left[-_REACH:]:{GAP}>{_REACH}}{right[:_REACH]:{GAP}<{_REACH + 1}}{left}{right}")
    codes = np.frombuffer("".join(texts).replace(GAP, "\0").encode("utf-32-le", "surrogatepass"), "<u4").astype(int)
    count, sizes = len(texts), np.array([*map(len, texts)], int)
    near = codes[(sizes.cumsum() - sizes)[:, None] + np.arange(_NEAR_LETTERS.size)]
    near[:, -1] = _pair(near[:, _REACH], near[:, _REACH + 1])
    rows = np.arange(count)
    anywhere = np.sort((rows.repeat(sizes) << BITS | codes)[codes != 0])
    anywhere = np.concatenate((anywhere[:1], anywhere[1:][anywhere[1:] != anywhere[:-1]]))
    by_nearness = rows.repeat(near.shape[1]), _NEAR_LETTERS.repeat(count, 0), near, _LETTER_FADE.repeat(count, 0)
    bag = _bag(_SENTENCE_LETTER, anywhere >> BITS, anywhere & MASK, np.ones(len(anywhere)))
    return _joined([by_nearness, bag])


def _joined(parts: Iterable[_Entries]) -> _Entries:
    rows, templates, codes, values = (np.concatenate(part, axis=None) for part in zip(*parts, strict=True))
    return rows, templates, codes, values


def _bag(template: Ints, rows: Ints, codes: Ints, values: Floats) -> _Entries:
    """Scaled to unit length, so that a long text weighs no more than a short one."""
    return rows, template.repeat(len(rows)), codes, values / np.sqrt(np.bincount(rows, values * values))[rows]


_KINDS: dict[_Kind, Ints] = {
    _neighbours: _ROUND_HEAD,
    _content_words: _CONTENT.templates,
    _function_words: _FUNCTION.templates,
    _topic: _TOPIC,
    _pieces: _PIECE,
    _far_words: _FAR,
    _guesses: _GUESS,
    _letters: np.append(_NEAR_LETTERS, _SENTENCE_LETTER),
}
"""A kind is worked out only if one of its templates has a weight."""
