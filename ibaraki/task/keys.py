"""Keys, from a key file or from the `<answer>`s of lexical-sample XML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import senseval_scorer
from ibaraki.errors import InputError
from ibaraki.files import MIB, PathLike, decode, read_bytes
from ibaraki.task.types import Example

MAX_KEY = 512 * MIB
_XML = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s\0]*<\0?[?!A-Za-z]")


def read_key(path: PathLike, encoding: str | None = None) -> senseval_scorer.Key:
    """A key file or XML with answers. A key file's ids are matched as bytes unless `encoding` is given."""
    path = Path(path)
    if path.is_file():
        with open(path, "rb") as file:
            is_xml = _XML.match(file.read(4096))
        if is_xml:
            from ibaraki.task.lexical_sample import read_examples

            key = key_of(read_examples(path, encoding), path)
            if key is None:
                raise InputError(f"{path}: no instance has an <answer>, so it cannot serve as a key.")
            return key
    if encoding is None:
        return senseval_scorer.read_key(path)
    text = decode(read_bytes(path, MAX_KEY), path, encoding, "Name its true encoding.")
    return senseval_scorer.parse_key(text.encode(), str(path))


def key_of(examples: Iterable[Example], path: PathLike) -> senseval_scorer.Key | None:
    """The key that the examples' answers make, if any has one."""
    senses: dict[tuple[str, str], tuple[str, ...]] = {}
    for instance, answer in examples:
        if not answer:
            continue
        if (instance.item, instance.id) in senses:
            raise InputError(f"{path}, line {instance.line}: the instance id {instance.id} is used twice.")
        tags = " ".join(answer)
        if "/" in tags or "!!" in f"{instance.item} {instance.id} {tags}":
            raise InputError(
                f"{path}, line {instance.line}: {instance.id} or its answer cannot be scored, since in a submission "
                "a / after a sense starts a weight and !! a comment. Use other ids."
            )
        senses[instance.item, instance.id] = answer
    return make_key(senses, str(path)) if senses else None


def make_key(senses: Mapping[tuple[str, str], Sequence[str]], name: str = "key") -> senseval_scorer.Key:
    return senseval_scorer.parse_key(key_text(senses).encode("utf-8", "surrogateescape"), name)


def key_text(senses: Mapping[tuple[str, str], Sequence[str]]) -> str:
    """The lines of a key or answer file, in the mapping's order."""
    return "".join(f"{item} {instance} {' '.join(tags)}\n" for (item, instance), tags in senses.items())


def answer_sets(key: senseval_scorer.Key) -> dict[str, list[tuple[str, ...]]]:
    """Each item's gold answers."""
    sets: dict[str, list[tuple[str, ...]]] = {}
    for (item, _), senses in key.as_dict().items():
        sets.setdefault(item, []).append(senses)
    return sets
