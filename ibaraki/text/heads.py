"""Finding the headword where nobody marked it: in TM phrases and typed sentences."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from unicodedata import normalize

from ibaraki.task.types import Example, Instance, Item
from ibaraki.text.analysis import analyse, analyser
from ibaraki.text.tokens import GAP

_SLOT = re.compile(r"[〜～~][0-9０-９]?")
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")


def find_head(text: str, headword: str, language: str) -> tuple[int, int] | None:
    """The span of the headword in composed text, however it is inflected or spelt."""
    words = analyser(language)
    word, tokens = words.tokens(headword), words.tokens(text)
    if not word.ends:
        return None
    size = len(word.ends)
    for column, wanted in (tokens.bases, word.bases), (tokens.surfaces, word.surfaces), (tokens.lemmas, word.lemmas):
        for index in range(len(column)):
            if column[index : index + size] == wanted:
                return tokens.start(index), tokens.ends[index + size - 1]
    if language != "ja":
        return None
    if (start := text.find(headword)) >= 0:  # part of a token, or several
        return start, start + len(headword)
    stem = headword[:-1] if "ぁ" <= headword[-1] <= "ん" else ""
    if stem and (start := text.find(stem)) >= 0:  # a word of the same stem: 近い for 近く
        return start, next(end for end in tokens.ends if end >= start + len(stem))
    return None


def filled(phrase: str, filler: str) -> str:
    """Either side of a TM record, with `filler` in each slot and without what stands in brackets."""
    return _ASIDE.sub("", _SLOT.sub(filler, phrase))


def tm_examples(item: Item, language: str) -> list[Example]:
    """One example for each phrase and each example sentence of the item's records. Slots become `GAP`."""
    examples = []
    for record in item.records:
        phrases = [*re.split("[/／]", record.japanese), record.example]
        for phrase in filter(None, phrases):
            text = normalize("NFC", filled(phrase, GAP)).strip()
            if span := find_head(text, item.headword, language):
                examples.append(Example(Instance(item.id, record.id, text, *span, "tm"), (record.id,)))
    return examples


def head_words(instances: Iterable[Instance], language: str) -> Counter[tuple[str, str]]:
    """How often each (base form, part of speech) is the head. One instance stands for all that spell it alike."""
    instances = [instance for instance in instances if instance.start >= 0]
    counts = Counter(instance.head for instance in instances)
    words: Counter[tuple[str, str]] = Counter()
    for head, instance in {instance.head: instance for instance in instances}.items():
        context = analyse(instance, language)
        tokens, last = context.tokens, context.last - 1
        base = "".join(tokens.surfaces[context.first : last]) + tokens.bases[last] if language == "ja" else head.lower()
        words[base, analyser(language).part_of_speech(tokens.tags[last])] += counts[head]
    return words


def spellings(item: Item, examples: Iterable[Example], language: str) -> tuple[str, ...]:
    """The item's base forms in raw text: its headword, and those of its TM phrases and training heads."""
    marked = head_words((example.instance for example in examples), language)
    lemmas = analyser(language).tokens(item.headword).lemmas
    phrases = {example.instance.head: example.instance for example in tm_examples(item, language)}
    contexts = [analyse(instance, language) for instance in phrases.values()]
    # A TM also lists other words of the same stem (買い物 under 買う, 近い under 近く), which are no spellings.
    found = head_words((c.instance for c in contexts if c.tokens.lemmas[c.first : c.last] == lemmas), language)
    respelt = (base for base, pos in found if pos in (item.pos, "other"))
    return tuple(dict.fromkeys([item.headword, *(base for (base, _), _ in marked.most_common()), *respelt]))


def completed(item: Item, instances: Iterable[Instance], language: str) -> Item:
    """The item with the headword and part of speech that its heads show, where its files state none."""
    words = head_words(instances, language)
    if not words and (tags := analyser(language).tokens(item.headword).tags):
        words[item.headword, analyser(language).part_of_speech(tags[-1])] = 1
    base, pos = words.most_common(1)[0][0] if words else (item.id, "other")
    return replace(item, headword=item.headword or base, pos=item.pos or pos)
