"""From a language's name, or from a task, to its `Language` object."""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any
from unicodedata import normalize

from ibaraki.errors import InputError, located
from ibaraki.language.base import Language
from ibaraki.task.folder import all_instances
from ibaraki.task.types import Task

_CODES = {"japanese": "ja", "jp": "ja", "jpn": "ja", "日本語": "ja", "english": "en", "eng": "en", "英語": "en"}
_UNSPACED = ("zh", "th", "lo", "km", "my", "bo")
# Countries' codes that are often written for their languages'.
_COUNTRIES = {"cn": "zh", "cz": "cs", "dk": "da", "gr": "el", "ua": "uk", "us": "en", "vn": "vi"}
_UNSPACED_KANA = re.compile(r"[ぁ-ヿ]\S{0,20}[ぁ-ヿ]\S{8}")
_KANA = re.compile("[ぁ-ヿ]")
_KANJI = re.compile("[一-鿿]")
_ONLY_ENGLISH = {"the", "and", "you", "that", "this", "with", "it", "are", "she", "my", "your", "they", "from", "not"}


def language_code(name: str) -> str:
    """`ja` for `Japanese`, `ja_JP` and the like."""
    code = re.split(r"[\W_]", normalize("NFKC", name).strip().lower())[0]
    return _CODES.get(code, code)


@cache
def language_for(code: str) -> Language:
    """The built-in object for a language."""
    if code == "ja":
        from ibaraki.language.japanese import Japanese

        return Japanese()
    from ibaraki.language.english import English
    from ibaraki.language.spaced import Spaced

    return English() if code == "en" else Spaced(code)


def language_of(task: Task) -> Language:
    language: Language = task.analyser or language_for(task.language)
    return language


def guessed_code(texts: Sequence[str], default: str = "") -> str:
    """The language of texts for which none is named. Only Japanese can be told for certain."""
    if 10 * sum(bool(_KANA.search(text)) for text in texts) >= len(texts):
        return "ja"
    if not default:
        raise InputError("the text is not Japanese. Name its language, such as --language en.")
    return default


def recognised_code(texts: Sequence[str], expected: Sequence[str] = ()) -> str:
    """`ja` or `en` for one side of some pairs, else nothing. Kanji alone are Japanese only where that is `expected`."""
    texts = [text for text in texts if text.strip()]
    if not texts:
        return ""
    if guessed_code(texts, "none") == "ja" or (
        "ja" in expected and 2 * sum(map(bool, map(_KANJI.search, texts))) > len(texts)
    ):
        return "ja"
    words = " ".join(texts).lower().split()
    return "en" if 25 * sum(word in _ONLY_ENGLISH for word in words) > len(words) else ""


def named_code(word: str) -> str:
    """The two-letter code of the language that a column's header names, such as `fr-CA` or `French`; else nothing."""
    code = language_code(word)
    if code in ("ja", "en") or not code.isascii():
        return code if code.isascii() else ""
    import pycountry

    found = pycountry.languages.get(alpha_2=code) or pycountry.languages.get(name=code)
    return str(getattr(found, "alpha_2", ""))


def require_blanks(code: str) -> None:
    if code in _UNSPACED:
        raise InputError(
            f"{code} is written without blanks, and no analyser for it is built in. "
            "Give your own with --analyser or --target-analyser."
        )


def check_code(code: str) -> None:
    """Refuse what is neither a language's code in ISO 639 nor its English name, and suggest the nearest."""
    if code in ("ja", "en"):
        return
    import Stemmer

    with suppress(KeyError, UnicodeError):  # the common languages are known without reading the whole standard
        Stemmer.Stemmer(code)
        return
    import pycountry

    languages: list[Any] = list(pycountry.languages)
    fields = ("alpha_2", "alpha_3", "bibliographic")
    known = {getattr(language, field, None) for language in languages for field in fields}
    if code in known or (len(code) > 3 and code in {language_code(language.name) for language in languages}):
        return
    major = {each.name.split()[0].lower(): each.alpha_2 for each in languages if hasattr(each, "alpha_2")}
    names = sorted(major, key=lambda name: name not in Stemmer.algorithms())
    near = [name for name in names if major[name] == _COUNTRIES.get(code)]
    near = near or [name for name in names if name.startswith(code)] or get_close_matches(code, names, cutoff=0.7)
    near = near or [name for name in names if major[name] == code[:2]]
    hint = f"Did you mean {major[near[0]]!r} ({near[0].title()})?" if near else "Write its ISO 639 code, such as 'en'."
    raise InputError(f"unknown language {code!r}. {hint}", kind="unknown language")


def check_language(task: Task) -> None:
    """A mistyped code, or Japanese that is split at blanks, would give low scores and no error."""
    if task.analyser is None:
        with located(task.path):
            check_code(task.language)
    sample = all_instances(task)[:20]
    if 2 * sum(bool(_UNSPACED_KANA.search(i.text)) for i in sample) > len(sample) and language_of(task).spaced:
        raise InputError(f'the language is {task.language!r}, but the text is Japanese. Write "ja".', task.path)


def default_encoders() -> set[str]:
    """The pretrained models that the built-in languages use, and the one that English models of format 1 name."""
    used = {name for own in map(language_for, ("ja", "en")) for name in (*own.encoders, *own.all_words_encoders)}
    return used | {"FacebookAI/roberta-base"}
