"""Sense inventories: the contest's translation memory, and Senseval-3's dictionary of glosses."""

import re
from pathlib import Path
from typing import NamedTuple

from ibaraki.errors import InputError
from ibaraki.task.markup import attribute, elements, restored, text_of
from ibaraki.task.types import Record

# The published dictionary leaves the quotation marks inside a gloss unescaped.
_GLOSS = re.compile(r'(?<=\sgloss=")((?:(?!"\s+\w+="|"\s*/?>).)*)')


class Entry(NamedTuple):
    headword: str
    records: tuple[Record, ...]


def read_tm(path: Path, encoding: str | None = None) -> dict[str, Entry]:
    """The translation memory's entries by id."""
    entries: dict[str, Entry] = {}
    for entry in elements(path, "entry", encoding):
        records: dict[str, Record] = {}
        for sense in entry.iter("sense"):
            name = attribute(sense, "id", path)
            if name in records:
                raise InputError(f"{path}, line {sense.sourceline}: the record id {name} is used twice in one entry.")
            parts = {child.tag: text_of(child) for child in sense}
            records[name] = Record(
                name, *(parts.get(tag, "") for tag in ("jexpression", "eexpression", "jexample", "jnotes"))
            )
        name = attribute(entry, "id", path)
        if name in entries:
            raise InputError(f"{path}, line {entry.sourceline}: the entry id {name} is used twice.")
        entries[name] = Entry(entry.get("headword", "").strip(), tuple(records.values()))
    if not entries:
        raise InputError(f"{path}: no <entry> found. Expected a translation memory: <tm><entry><sense>...")
    return entries


def read_dictionary(path: Path, encoding: str | None = None) -> dict[str, dict[str, str]]:
    """Each item's senses, in the file's order, with their synonyms and glosses."""

    def escape_quotes(text: str) -> str:
        return _GLOSS.sub(lambda gloss: gloss[0].replace('"', "&quot;"), text)

    glosses: dict[str, dict[str, str]] = {}
    for lexelt in elements(path, "lexelt", encoding, escape_quotes):
        senses = glosses.setdefault(attribute(lexelt, "item", path), {})
        for sense in lexelt.iter("sense"):
            parts = sense.get("synset", "").strip(), sense.get("gloss", "").strip()
            senses[attribute(sense, "id", path)] = restored(": ".join(filter(None, parts)))
    if not any(glosses.values()):
        raise InputError(f'{path}: no sense found. Expected <lexelt item="..."><sense id="..." gloss="..."/>.')
    return glosses
