"""Score Senseval answers against a key. Names load on first use, so that `errors` costs no numpy."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError

if TYPE_CHECKING:
    from .answers import AnswerLine, Answers, parse_answers, read_answers
    from .diagnosis import mismatch
    from .key import Key, parse_key, read_key
    from .scoring import Scores, Skipped, score
    from .sensemap import Sensemap, parse_sensemap, read_sensemap

__all__ = [
    "AnswerLine",
    "Answers",
    "InputError",
    "Key",
    "Scores",
    "Sensemap",
    "Skipped",
    "mismatch",
    "parse_answers",
    "parse_key",
    "parse_sensemap",
    "read_answers",
    "read_key",
    "read_sensemap",
    "score",
]

if not TYPE_CHECKING:  # hidden from type checkers, which would otherwise accept any name

    def __getattr__(name):
        if name in __all__:
            for module in "answers", "key", "sensemap", "scoring", "diagnosis":
                if value := getattr(import_module(f"{__name__}.{module}"), name, None):
                    globals()[name] = value
                    return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
