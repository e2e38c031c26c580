"""A task's items, from task.toml where it names them, else from the `<lexelt>`s, the heads and the TM."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ibaraki.errors import InputError, unknown
from ibaraki.task.inventory import Entry
from ibaraki.task.types import PARTS_OF_SPEECH, Example, Item

_POS = {name: name for name in PARTS_OF_SPEECH} | {
    **dict.fromkeys(("n", "名詞"), "noun"),
    **dict.fromkeys(("v", "動詞"), "verb"),
    **dict.fromkeys(("a", "j", "adj", "形容詞"), "adjective"),
    **dict.fromkeys(("r", "adv", "副詞"), "adverb"),
}


def part_of_speech(name: str, where: str) -> str:
    if name.strip().lower() not in _POS:
        raise unknown("part of speech", name, PARTS_OF_SPEECH, where)
    return _POS[name.strip().lower()]


def split_suffix(item: str) -> tuple[str, str]:
    """`art.n` as the word and its part of speech, which is empty where the id tells none."""
    found = re.fullmatch(r"(.+)[._-](\w+)", item)
    return (found[1], _POS[found[2].lower()]) if found and found[2].lower() in _POS else (item, "")


def natural_order(sense: str) -> list[tuple[int, str]]:
    """A sort key that puts 2 before 10, and numbers before letters."""
    return [(len(part), part) if part.isdecimal() else (99, part) for part in re.findall(r"\d+|\D+", sense)]


def entry_with(senses: Sequence[Sequence[str]], tm: Mapping[str, Entry]) -> str | None:
    """The one TM entry that holds most of these answers' ids."""
    ids = {sense for answer in senses for sense in answer}
    held = Counter({name: sum(record.id in ids for record in entry.records) for name, entry in tm.items()})
    ranked = [*held.most_common(2), ("", 0)]
    return ranked[0][0] if ranked[0][1] > ranked[1][1] else None


def make_item(
    name: str,
    stated: Mapping[str, Any],
    examples: Sequence[Example],
    heads: Sequence[str],
    tm: Mapping[str, Entry],
    glosses: Mapping[str, str],
    where: str,
) -> Item:
    """An item. Its headword and part of speech stay empty where only an analyser can tell them."""
    word, pos = split_suffix(name)
    entry = tm[_entry(name, stated, examples, heads, tm, where)] if tm else Entry("", ())
    seen = sorted({sense for example in examples for sense in example.senses}, key=natural_order)
    senses = [record.id for record in entry.records] or [*glosses, *(sense for sense in seen if sense not in glosses)]
    for label, members in stated.get("classes", {}).items():
        for sense in members:
            if sense not in senses:
                raise unknown("sense", sense, senses, f"{where}, class {label}")
    written = any(head[:1].lower() == word[:1].lower() for head in heads) or not heads
    return Item(
        id=name,
        headword=stated.get("headword") or entry.headword or (word.partition(".")[0] if written else ""),
        pos=part_of_speech(stated["pos"], where) if "pos" in stated else pos,
        senses=tuple(senses),
        records=entry.records,
        glosses=glosses,
        cotraining=stated.get("cotraining", {}) | ({"classes": stated["classes"]} if "classes" in stated else {}),
    )


def _entry(
    name: str,
    stated: Mapping[str, Any],
    examples: Sequence[Example],
    heads: Sequence[str],
    tm: Mapping[str, Entry],
    where: str,
) -> str:
    if "tm_entry" in stated:
        if str(stated["tm_entry"]) not in tm:
            raise unknown("TM entry", str(stated["tm_entry"]), tm, where)
        return str(stated["tm_entry"])
    if found := entry_with([example.senses for example in examples], tm):
        return found
    # The entry is spelt as the item or its heads are, if need be without an inflected last character.
    for words, cut in ([stated.get("headword", name)], None), (heads, None), (heads, -1):
        spelt = set(words)
        matches = [
            key
            for key, entry in tm.items()
            if (stem := entry.headword[:cut]) and (any(w.startswith(stem) for w in spelt) if cut else stem in spelt)
        ]
        if len(matches) == 1:
            return matches[0]
    raise InputError(f'{where}: cannot tell its TM entry. Under [items], add {name} = {{ tm_entry = "..." }}.')
