"""Times `run`, `train`, `cluster`, `explain` and `--help`, with `linear` beside a scikit-learn pipeline."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import ibaraki
import peer_svm
from common import BIN, DATA, ROOT, best, measure, row
from ibaraki.task.keys import key_text
from ibaraki.task.types import Example
from ibaraki.task.writing import lexical_sample_xml

TRANSLATION = DATA / "ja-translation"
IBARAKI = BIN / "ibaraki"


def large_task(folder, words, per_word=300):
    """Real sentences dealt out to made-up items, each sentence made distinct. A sixth of them are dev."""
    source, rng = ibaraki.load_task(TRANSLATION), random.Random(0)
    pools = list(source.examples_by_item().items())
    train, dev = [], []
    for number in range(words):
        name, pool = pools[number % len(pools)]
        item = f"{name}{number}.{source.items[name].pos[0]}"
        for count in range(per_word):
            instance, senses = rng.choice(pool)
            other = rng.choice(source.train).instance.text
            instance = instance._replace(
                item=item, id=f"{item}.{count}", text=instance.text + other[: rng.randrange(20)]
            )
            (dev if count % 6 == 0 else train).append(Example(instance, senses))
    folder.mkdir()
    (folder / "train.xml").write_text(lexical_sample_xml(train, "ja"), "utf-8")
    (folder / "dev.xml").write_text(lexical_sample_xml([Example(i, ()) for i, _ in dev], "ja"), "utf-8")
    (folder / "dev.key").write_text(key_text({(i.item, i.id): senses for i, senses in dev}), "utf-8")
    (folder / "task.toml").write_text(
        'name = "large"\nlanguage = "ja"\ntrain = "train.xml"\n[splits.dev]\ninstances = "dev.xml"\nkey = "dev.key"\n'
    )
    return folder


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)

        def run(task, *systems, repeats=5):
            return measure([IBARAKI, "run", task, *(f"--system={s}" for s in systems), "--out", scratch], repeats)

        def peer(task):
            return [sys.executable, ROOT / "benchmarks" / "peer_svm.py", task, scratch / "peer.txt"]

        row("`ibaraki --help`", measure([IBARAKI, "--help"], 10), target="0.15 s")
        row("`run`, the demo", run(ROOT / "tasks" / "demo"))
        row("`run`, ja-translation, the three published systems", run(TRANSLATION), target="about 2 s, 400 MiB")
        for task in TRANSLATION, DATA / "ja-tanaka":
            accuracy = float(subprocess.run(peer(task), capture_output=True, check=True).stdout)
            turns = [(run(task, "linear", repeats=1), measure(peer(task), 1)) for _ in range(7)]
            ours, theirs = map(min, zip(*turns, strict=True))
            row(f"`run --system linear`, {task.name}", ours, f"SVM ({accuracy:.1%} right)", theirs, "2x")
        calls = (lambda: ibaraki.run(ibaraki.load_task(TRANSLATION), "linear"), lambda: peer_svm.answer(TRANSLATION))
        ours, theirs = map(min, zip(*([best(call, 1) for call in calls] for _ in range(7)), strict=True))
        row("API `run`, linear, ja-translation, imports done", ours, "SVM", theirs, "2x")
        row("`run --system semi`, ja-cotraining", run(DATA / "ja-cotraining", "semi", repeats=1))
        row("`run --system semi`, ja-translation", run(TRANSLATION, "semi", repeats=1))
        model = scratch / "linear.model"
        row(
            "`train`, linear with calibration, ja-translation", measure([IBARAKI, "train", TRANSLATION, "--out", model])
        )
        row("`explain`, a saved model", measure([IBARAKI, "explain", model, "--sentence", "約束を守る"]))
        row("`cluster`, ja-translation", measure([IBARAKI, "cluster", TRANSLATION]))

        tenth, whole = large_task(scratch / "tenth", 100), large_task(scratch / "whole", 1000)
        for system in "ibaraki", "linear":
            small, large = run(tenth, system, repeats=2), run(whole, system, repeats=1)
            row(f"`run --system {system}`, 100 words, 30,000 instances", small)
            row(
                f"the same, 1,000 words, 300,000 instances: {large.seconds / small.seconds:.1f} times as long",
                large,
                target="10 times",
            )


if __name__ == "__main__":
    main()
