"""A task's unlabelled text, as instances of its words or as sentences."""

import re
from collections.abc import Sequence
from functools import partial
from unicodedata import normalize

from ibaraki.parallel import Workers, imap
from ibaraki.task.reading import all_instances
from ibaraki.task.types import Instance, Task
from ibaraki.text.analysis import analyser
from ibaraki.text.heads import spellings
from ibaraki.text.sentences import HeldOut, fingerprint, spans
from ibaraki.text.sources import Block, blocks, shards


def _found(language: str, spelt: dict[str, list[str]], shard: list[Block]) -> list[tuple[int, Instance]]:
    stems = [word[:-1] if len(word) > 1 and "ぁ" <= word[-1] <= "ん" else word for word in spelt]
    candidate = re.compile("|".join(map(re.escape, stems)) if language == "ja" else "")
    found = []
    for block in shard:
        text = normalize("NFC", block.text)
        for begin, finish in spans(text, language):
            if candidate.search(sentence := text[begin:finish]):
                tokens = analyser(language).tokens(sentence)
                for index, forms in enumerate(zip(tokens.bases, tokens.surfaces, strict=True)):
                    for item in spelt.get(forms[0]) or spelt.get(forms[1], ()):
                        key, start = fingerprint(sentence), tokens.start(index)
                        name = f"{item}.{key:016x}.{start}"
                        found.append((key, Instance(item, name, sentence, start, tokens.ends[index], block.source)))
    return found


def _held_out(task: Task) -> HeldOut:
    return HeldOut((instance.text for instance in all_instances(task)), task.language)


def unlabelled_instances(
    task: Task, items: Sequence[str], limit: int | None, workers: Workers = None
) -> dict[str, list[Instance]]:
    """Each item's occurrences in distinct sentences that are not the task's own; of more than `limit`, a fixed sample."""
    spelt: dict[str, list[str]] = {}
    examples, held = task.examples_by_item(), _held_out(task)
    for item in items:
        for word in spellings(task.items[item], examples[item], task.language):
            spelt.setdefault(word, []).append(item)
    kept: dict[str, dict[tuple[int, int], Instance]] = {item: {} for item in items}
    jobs = shards(blocks(task.unlabelled, None, task.encodings))
    for found in imap(partial(_found, task.language, spelt), jobs, workers):
        for key, instance in found:
            if instance.text not in held:
                kept[instance.item].setdefault((key, instance.start), instance)
        for item, sample in kept.items():
            if limit is not None and len(sample) > 2 * limit:
                kept[item] = dict(sorted(sample.items())[:limit])
    return {item: [instance for _, instance in sorted(sample.items())[:limit]] for item, sample in kept.items()}


def _sentences(language: str, shard: list[Block]) -> dict[int, str]:
    texts = [normalize("NFC", block.text) for block in shard]
    return {fingerprint(text[a:b]): text[a:b] for text in texts for a, b in spans(text, language)}


def sentences_of(task: Task, limit: int, workers: Workers = None) -> list[str]:
    """A fixed sample of up to `limit` distinct sentences of the unlabelled text that are not the task's own."""
    held = _held_out(task)
    kept: dict[int, str] = {}
    jobs = shards(blocks(task.unlabelled, None, task.encodings))
    for found in imap(partial(_sentences, task.language), jobs, workers):
        kept |= {key: sentence for key, sentence in found.items() if sentence not in held}
        if len(kept) > 2 * limit:
            kept = dict(sorted(kept.items())[:limit])
    return [sentence for _, sentence in sorted(kept.items())[:limit]]
