"""Read a column of decimal numbers."""

import re

import numpy as np

from .strings import Floats, Strings

_EXACT_DIGITS = 15  # up to here the digits and the power of ten are exact doubles, so their quotient is float()'s
_POWERS = 10.0 ** np.arange(_EXACT_DIGITS + 1)
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def decimals(strings: Strings) -> Floats:
    """The value of each string, or NaN where it is not a decimal number."""
    short = Strings(strings.data, strings.starts, np.minimum(strings.lengths, _EXACT_DIGITS))
    columns = short.words().view(np.uint8).T[: short.lengths.max(initial=0)].copy()
    values = np.zeros(len(strings))
    digits, points, places = np.zeros((3, len(strings)), np.uint8)
    for column in columns:
        digit = column - np.uint8(ord("0"))
        is_digit = (digit < 10).view(np.uint8)
        values *= 1 + 9 * is_digit
        values += digit * is_digit
        digits += is_digit
        places += is_digit & points
        points += column == ord(".")
    values /= _POWERS.take(places)
    others = np.flatnonzero((digits + points != strings.lengths) | (points > 1) | (digits == 0))
    values[others] = _slowly(strings[others].texts())
    values[others] += 0.0  # -0.000 is 0
    return values


def whole_numbers(strings: Strings) -> Floats:
    """The value of each string, or NaN where it is not just digits."""
    characters = strings.words().view(np.uint8)
    digits = np.count_nonzero(characters - np.uint8(ord("0")) < 10, axis=1)
    return np.where(digits == strings.lengths, decimals(strings), np.nan)


def _slowly(texts: list[str]) -> list[float]:
    """Exponents, long fractions and mistakes."""
    if not re.search(r"[^0-9.eE+-]", "".join(texts)):  # on these characters float() has _DECIMAL's grammar
        try:
            return list(map(float, texts))
        except ValueError:
            pass
    return [float(text) if _DECIMAL.fullmatch(text) else np.nan for text in texts]
