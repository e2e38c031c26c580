"""The head of a sentence in a sheet: marked with `<head>` or with brackets, or not marked at all."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ibaraki.errors import InputError
from ibaraki.task.types import Instance
from ibaraki.text.heads import find_head

PAIRS = ("[]", "【】", "［］", "{}", "｛｝", "《》", "〈〉", "〔〕", "<>", "＜＞")
MOST_BRACKETS = 500
TAG = re.compile(r"</?head>", re.IGNORECASE)
_BRACKETED = [
    (pair[0], re.compile(rf"\{pair[0]}{{1,2}}([^\{pair[0]}\{pair[1]}\n]{{1,40}})\{pair[1]}{{1,2}}")) for pair in PAIRS
]
_HONORIFICS = ("", "お", "ご", "御")
_ENDING = re.compile(r"[ぁ-ゖー]{0,8}")


class Head(NamedTuple):
    """A sentence without its mark, and the head's span in it."""

    text: str
    start: int
    end: int
    bracket: str = ""
    """The opening bracket that marked it."""
    doubt: str = ""
    """`repeated`: it is the first of several that are not marked. `unlike`: it is marked, but not spelt as the word."""


def locate(sentence: str, spellings: Sequence[str], language: str, brackets: Collection[str] = ()) -> Head:
    """Sentences hold brackets of their own, so only those round the word mark it.

    Others do if the word is nowhere else. `brackets` are the opening ones that mark heads elsewhere in the sheet.
    """
    if tags := list(TAG.finditer(sentence)):
        if [tag[0].lower() for tag in tags] != ["<head>", "</head>"]:
            raise InputError("mark one head, as <head>...</head>. Give each occurrence to label a row of its own.")
        return _unmarked(sentence, tags[0].start(), tags[0].end(), tags[1].start(), tags[1].end())
    pairs = bracketed(sentence)
    marks = [pair for pair in pairs if _is_word(pair.text[pair.start : pair.end], spellings, language)]
    if len(marks) > 1:
        raise InputError("the word is marked twice. Give each occurrence to label a row of its own.")
    if marks:
        return marks[0]
    span = _find(sentence, spellings, language)
    usual = [pair for pair in pairs if pair.bracket in brackets]
    if span and usual:
        raise InputError(
            f"the brackets round {usual[0].text[usual[0].start : usual[0].end]!r} may be a mark or part of the text. "
            "Mark the head as <head>...</head>."
        )
    if span:
        return Head(sentence, *span, doubt="repeated" if _find(sentence[span[1] :], spellings, language) else "")
    romanised = language == "ja" and spellings[0].isascii()
    if len(usual := usual or [pair for pair in pairs if romanised or pair.bracket == "["]) == 1:
        return usual[0]._replace(doubt="unlike")
    raise InputError(f"found no {spellings[0]} in the sentence. Mark the head as [...] or <head>...</head>.")


def marking_brackets(sentence: str, spellings: Sequence[str], language: str, known: Collection[str]) -> set[str]:
    """The opening brackets, besides those `known`, that stand round the word."""
    pairs = [] if TAG.search(sentence) else [pair for pair in bracketed(sentence) if pair.bracket not in known]
    return {pair.bracket for pair in pairs if _is_word(pair.text[pair.start : pair.end], spellings, language)}


def marked(instance: Instance, spellings: Sequence[str], language: str) -> str:
    """The sentence for a labeller: with brackets, which are easier to read, where they leave no doubt."""
    sentence = instance.marked("【", "】") if language == "ja" else instance.marked("[", "]")
    alone = [pair[:3] for pair in bracketed(sentence)] == [(instance.text, instance.start, instance.end)]
    return sentence if alone and _is_word(instance.head, spellings, language) else instance.marked()


def bracketed(sentence: str) -> list[Head]:
    """The sentence as each pair of brackets round some letters would mark it. [[This]] is one pair."""
    heads = []
    for bracket, pattern in _BRACKETED:
        for found in pattern.finditer(sentence) if bracket in sentence else ():
            if any(map(str.isalpha, found[1])):
                (start, end), width = found.span(1), min(found.start(1) - found.start(), found.end() - found.end(1))
                heads.append(_unmarked(sentence, start - width, start, end, end + width)._replace(bracket=bracket))
            if len(heads) > MOST_BRACKETS:
                raise InputError(f"past the limit of {MOST_BRACKETS} brackets. Mark the head as <head>...</head>.")
    return heads


def _unmarked(sentence: str, opened: int, start: int, end: int, closed: int) -> Head:
    left, head, right = sentence[:opened], sentence[start:end], sentence[closed:]
    if not head.strip():
        raise InputError("the head is empty. Put the word between <head> and </head>.")
    text = (left + head + right).lstrip()
    start = len(text) - len(right) - len(head.lstrip())
    return Head(text.rstrip(), start, start + len(head.strip()))


def _find(text: str, spellings: Sequence[str], language: str) -> tuple[int, int] | None:
    return next(filter(None, (find_head(text, spelling, language) for spelling in spellings)), None)


def _is_word(text: str, spellings: Sequence[str], language: str) -> bool:
    text = text.strip()
    span = (0, len(text)) if text in spellings else _find(text, spellings, language)
    return span is not None and text[: span[0]] in _HONORIFICS and bool(_ENDING.fullmatch(text[span[1] :]))
