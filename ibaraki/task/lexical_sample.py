"""Senseval's lexical-sample XML."""

import re
from pathlib import Path

from lxml import etree

from ibaraki.errors import InputError
from ibaraki.task.markup import attribute, elements, restored
from ibaraki.task.types import Example, Instance

_SEPARATOR = re.compile(r"\s+or\s+|[\s|]+")


def read_examples(path: Path, encoding: str | None = None) -> list[Example]:
    """Every instance of the file, each with the senses of its `<answer>`s, which may be none."""
    examples = []
    for element in elements(path, "instance", encoding):
        lexelt = next(element.iterancestors("lexelt"), None)
        if lexelt is None:
            raise InputError(f'{path}, line {element.sourceline}: an <instance> must be inside <lexelt item="...">.')
        text, start, end = _flatten(element.find("context"))
        source = element.get("docsrc") or element.get("artid", "")
        item, name = attribute(lexelt, "item", path), attribute(element, "id", path)
        lists = [_SEPARATOR.split(answer.get("senseid", "")) for answer in element.iterchildren("answer")]
        senses = tuple(dict.fromkeys(sense for senses in lists for sense in senses if sense))
        examples.append(Example(Instance(item, name, text, start, end, source, element.sourceline or 0), senses))
    if not examples:
        raise InputError(f"{path}: no <instance> found. Expected lexical-sample XML, with lower-case tags.")
    return examples


def _flatten(context: etree._Element | None) -> tuple[str, int, int]:
    """A context's text and the span of its first head."""
    if context is None:
        return "", -1, -1
    if len(context) == 1 and context[0].tag == "head" and not len(context[0]):
        left, head, right = context.text or "", context[0].text or "", context[0].tail or ""
    else:
        left, head, right = _walk(context)
    if not head.strip():
        return restored(left + head + right).strip(), -1, -1
    text = (left + head + right).lstrip()
    start = len(text) - len(right) - len(head.lstrip())
    return restored(text.rstrip()), start, start + len(head.strip())


def _walk(context: etree._Element) -> tuple[str, str, str]:
    sides: tuple[list[str], ...] = ([], [], [])
    first, side = context.find(".//head"), 0
    # Line breaks between <mor>s lay out the file and are no part of the text.
    morphemes = context.find(".//mor") is not None
    for event, element in etree.iterwalk(context, events=("start", "end")):
        side += element is first
        piece = (element.text if event == "start" else element.tail if element is not context else "") or ""
        if not (morphemes and piece.startswith("\n") and not piece.strip(" \t\n")):
            sides[side].append(piece)
    return "".join(sides[0]), "".join(sides[1]), "".join(sides[2])
