"""English: a list of function words, and LemmInflect for base forms and inflections. Features use stems."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from ibaraki.language.english_entries import EntryFinder
from ibaraki.language.english_heads import GuessedParts
from ibaraki.language.finding import Finder, TokenFinder
from ibaraki.language.inflections import dictionaries
from ibaraki.language.spaced import Spaced
from ibaraki.language.tokens import Context, TermRole, Tokens
from ibaraki.task.lexicon import Lexicon
from ibaraki.task.types import Item

_CLASSES = {
    "determiner": "the this that these those each every either neither another such which whose what",
    "article": "a an",
    "quantifier": "some any no all both few many much more most several less least other enough",
    "possessive": "my your his her its our their 's",
    "subject": "i he she we they who",
    "pronoun": "you it me him us them whom one someone anyone everyone nobody something anything everything nothing",
    "reflexive": "myself yourself himself herself itself ourselves themselves",
    "preposition": "of in on at by for with from into onto about over under between among through during against "
    "without within upon towards toward across behind beyond around along like per via near above below despite",
    "to": "to",
    "particle": "up down out off away back",
    "coordinator": "and or but nor",
    "subordinator": "if because although though while whereas unless until since whether as than after before",
    "question": "when where why how",
    "be": "be am is are was were been being 're 'm",
    "have": "have has had having 've",
    "do": "do does did",
    "modal": "can could may might must shall should will would ca wo 'll 'd",
    "negation": "not n't never",
    "adverb": "very too so also just only even still then there here now quite rather however",
}
_FUNCTION_WORDS = {word: name for name, words in _CLASSES.items() for word in words.split()}

_TERM_ROLES = {
    f"function-{name}": role
    for names, role in {
        "article determiner to possessive coordinator": TermRole.INSIDE,
        "preposition have": TermRole.ALONE | TermRole.FIRST | TermRole.INSIDE,
        "particle": TermRole.ALONE | TermRole.INSIDE | TermRole.LAST,
        "quantifier subject pronoun reflexive subordinator question do modal adverb": TermRole.ALONE,
    }.items()
    for name in names.split()
}
_UNIVERSAL_TAGS = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}


class English(Spaced):
    stemmed = False
    word_vectors = "english"
    function_words = _FUNCTION_WORDS
    encoders = ("FacebookAI/roberta-large",)
    all_words_encoders = ("FacebookAI/roberta-large", "sentence-transformers/all-mpnet-base-v2")

    def __init__(self) -> None:
        super().__init__("en")

    def match_keys(self, tokens: Tokens) -> list[str]:
        """Words are found by their inflections, since stems join `activate` with `activity`."""
        return [surface.lower() for surface in tokens.surfaces]

    def keeps_hyphen(self, before: str, after: str) -> bool:
        return not _is_listed(before + after) and _is_listed(before) and _is_listed(after)

    def guesses(self, tokens: Tokens, begin: int, first: int, last: int, end: int) -> Mapping[str, float]:
        return GuessedParts(tokens.surfaces, begin, first, last, end)

    def base_form(self, context: Context, item: Item) -> str:
        words = self.normalised(context.instance.head).text.lower().split() or [""]
        if item.headword and " ".join(words) in _forms(item.headword, item.pos):  # `found` may be its own base form
            return item.headword
        inflected = _inflected_word(words, item.pos)
        words[inflected] = lemma_of(words[inflected], item.pos)
        return " ".join(words)

    def dictionary_form(self, words: Sequence[str], bases: Sequence[str], pos: str = "") -> list[str]:
        found = [word.lower() for word in words]
        if len(found) > 1 and _FUNCTION_WORDS.get(found[-1]) == "particle":
            pos = "verb"
        at = _inflected_word(found, pos)
        if _FUNCTION_WORDS.get(found[at], "do") in ("do", "have"):
            found[at] = _term_lemma(found[at], pos)
        return found

    def term_role(self, tag: str) -> TermRole:
        return _TERM_ROLES.get(tag) or super().term_role(tag)

    def finder(self, items: Iterable[Item], spellings: Mapping[str, Sequence[str]]) -> Finder:
        forms = {item.id: [f for base in spellings[item.id] for f in _forms(base, item.pos)] for item in items}
        finder = TokenFinder(self, forms)
        finder.candidate = re.compile(_any_of(finder.by_first_key))
        return finder

    def entry_finder(self, lexicon: Lexicon, examples: Mapping[str, float]) -> Finder:
        return EntryFinder(self, lexicon, examples, lemma_of)


@lru_cache(1 << 16)
def lemma_of(word: str, pos: str = "") -> str:
    """A lower-case word's dictionary form. With no part of speech, a word that can be one stays as it is."""
    lemmas = dictionaries().lemmas.getAllLemmas(word, _UNIVERSAL_TAGS.get(pos))
    found = [lemma for own in lemmas.values() for lemma in own]
    return word if not found or (word in found and pos not in _UNIVERSAL_TAGS) else str(found[0])


def _is_listed(word: str) -> bool:
    return word.lower() in _FUNCTION_WORDS or bool(dictionaries().lemmas.getAllLemmas(word.lower()))


@lru_cache(1 << 16)
def _term_lemma(word: str, pos: str) -> str:
    """`pos` is only a hint, since a noun may be translated by a verb: 旅行 by `travelled`."""
    lemmas = dictionaries().lemmas.getAllLemmas(word)
    if pos != "verb" and word in lemmas.get("NOUN", ())[:1]:  # `number` is not more numb
        return word
    if _UNIVERSAL_TAGS.get(pos) not in lemmas:
        pos = "verb" if word.endswith("ed") else ""
    return lemma_of(word, pos)


def _inflected_word(words: Sequence[str], pos: str) -> int:
    """Which word of a phrase takes the ending: `gives up`, but `river banks`."""
    return 0 if pos == "verb" else len(words) - 1


@lru_cache(1 << 16)
def _forms(base: str, pos: str) -> set[str]:
    words, tag = base.lower().split() or [""], _UNIVERSAL_TAGS.get(pos)
    at = _inflected_word(words, pos)
    found = dictionaries().inflections.getAllInflections(words[at], tag)
    if not found and words[at].isalpha() and pos != "adverb":  # not in its dictionary, so regular
        found = dictionaries().inflections.getAllInflectionsOOV(words[at], tag or "NOUN")
    forms = {base, *(" ".join([*words[:at], form, *words[at + 1 :]]) for own in found.values() for form in own)}
    # With no part of speech, a phrase may also be a verb's, as `make sure` is.
    may_be_verb = at and not tag and dictionaries().lemmas.getAllLemmas(words[0], "VERB")
    return forms | _forms(base, "verb") if may_be_verb else forms


def _tree(words: Sequence[str]) -> str:
    """A pattern for any of the sorted words. A long list branches letter by letter, or every search would try all."""
    if len(words) <= 16:
        return "|".join(map(re.escape, words))
    branches = ((letter, [word[1:] for word in own]) for letter, own in groupby(words, lambda word: word[:1]))
    return "|".join(f"{re.escape(letter)}(?:{_tree(rests)})" if letter else "" for letter, rests in branches)


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the start of any of the words, in any case. Branching on the first letter makes it quick."""
    rests: dict[str, list[str]] = {}
    for word in sorted(words):
        for letter in {word[0], word[0].upper()}:
            rests.setdefault(letter, []).append(word[1:])
    branches = (f"{re.escape(letter)}(?i:{_tree(rest)})" for letter, rest in sorted(rests.items()))
    return rf"(?<![A-Za-z])(?:{'|'.join(branches)})(?:n't|(?![a-z]))"
