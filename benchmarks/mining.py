"""`ibaraki mine` beside analysing every line with fugashi, and on a gigabyte beside a tenth of it.

python benchmarks/mining.py [peer] [scale]
"""

import gzip
import json
import sys
import tarfile
import tempfile
import time
from itertools import cycle
from pathlib import Path
from unicodedata import normalize

from common import BIN, DATA, Timing, measure, row

WORDS = ("声", "トップ", "壁", "近く")
TEXTS = [*sorted((DATA / "ja-text").glob("*.txt.gz")), DATA / "ja-text" / "livedoor.tar.gz"]


def lines_of(path):
    """(file, line number, line)."""
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path, "r|gz") as tar:
            for member in tar:
                if member.isfile() and not Path(member.name).name.startswith("."):
                    text = tar.extractfile(member).read().decode().replace("\r\n", "\n").replace("\r", "\n")
                    yield from ((f"{path}/{member.name}", *pair) for pair in enumerate(text.split("\n"), 1))
    else:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            yield from ((str(path), *pair) for pair in enumerate(file, 1))


def peer(path, base_forms):
    """The (file, line, offset) at which whole tokens spell a word, other than as a suffix.

    Only an inflected word would need base forms.
    """
    import fugashi

    tagger, found = fugashi.Tagger(), set()
    for name, number, line in lines_of(path):
        tokens = tagger(line := normalize("NFC", line))
        forms = [token.feature.orthBase for token in tokens] if base_forms else [token.surface for token in tokens]
        if forms and any(word in line for word in WORDS):
            starts, ends, end = [], set(), 0
            for token in tokens:
                starts.append(line.index(token.surface, end))
                ends.add(end := starts[-1] + len(token.surface))
            heads = (
                (at, word)
                for at, token in zip(starts, tokens, strict=True)
                if line.startswith(WORDS, at) and not (token.surface in WORDS and token.feature.pos1 == "接尾辞")
                for word in WORDS
            )
            found |= {(name, number, at) for at, word in heads if line.startswith(word, at) and at + len(word) in ends}
    return found


def timed_peer(base_forms):
    found, seconds = set(), {}
    for path in TEXTS:
        start = time.perf_counter()
        found |= peer(path, base_forms)
        seconds[path] = time.perf_counter() - start
    return found, seconds


def every_occurrence(folder):
    """What `mine` finds for a task with no sentences of its own to leave out."""
    items = "".join(f'"{word}" = {{ headword = "{word}", pos = "noun" }}\n' for word in WORDS)
    (folder / "task.toml").write_text(f'name = "words"\nlanguage = "ja"\n[items]\n{items}', "utf-8")
    measure([BIN / "ibaraki", "mine", folder, *TEXTS, "--keep-duplicates", "--out", folder / "all.jsonl"], 1)
    with open(folder / "all.jsonl", encoding="utf-8") as file:
        return {(found["file"], found["line"], found["start"]) for found in map(json.loads, file)}


def beside_peer(folder):
    def ours(paths, *options):
        return measure([BIN / "ibaraki", "mine", DATA / "ja-cotraining", *paths, *options])

    expected, surfaces = timed_peer(base_forms=False)
    found = every_occurrence(folder)
    print(f"Occurrences: {len(found):,}; missed {len(expected - found)}, extra {len(found - expected)}.")
    for place in sorted(found ^ expected)[:20]:
        print("missed" if place in expected else "extra", *place, file=sys.stderr)
    _, bases = timed_peer(base_forms=True)
    aozora = [path for path in TEXTS if path.name.startswith("aozora")]
    for name, paths, options, target in (
        ("ja-text", TEXTS, (), "10x"),
        ("ja-text, one worker", TEXTS, ("--workers", 1), ""),
        ("aozora.txt.gz alone (nearly every line holds a word)", aozora, (), ""),
        ("ja-text without it", [path for path in TEXTS if path not in aozora], (), ""),
    ):
        timing = ours(paths, *options)
        for kind, seconds in ("surfaces only", surfaces), ("base forms", bases):
            row(f"mine {name}", timing, f"fugashi, {kind}", Timing(sum(seconds[path] for path in paths)), target)


def write_distinct(path, size):
    """`size` bytes of ja-text's lines, each numbered so that no two are the same sentence."""
    lines = [line for text in TEXTS[:-1] for _, _, line in lines_of(text)]
    with open(path, "wb") as file:
        # A stride mixes the corpora, so that a tenth is as dense in the words as the whole.
        for number, index in enumerate(cycle(range(0, len(lines) * 7919, 7919))):
            size -= file.write(f"{number}、{lines[index % len(lines)]}".encode())
            if size <= 0:
                break


def scale(folder):
    timings = []
    for size in 10**8, 10**9:
        write_distinct(folder / "raw.txt", size)
        timings.append(measure([BIN / "ibaraki", "mine", DATA / "ja-cotraining", folder / "raw.txt"], 1))
    row("mine 100 MB of distinct text", timings[0])
    growth = f"{timings[1].seconds / timings[0].seconds:.1f} times the time"
    row("mine 1 GB of distinct text", timings[1], growth, target="time in proportion, memory flat")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or ("peer", "scale"):
            {"peer": beside_peer, "scale": scale}[part](Path(scratch))
