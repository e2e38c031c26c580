"""Time `ibaraki score` and `ibaraki report`: the real leaderboard, a million instances, and a large report."""

import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import ibaraki
from common import BIN, DATA, SHARED, Timing, best, measure, row

SCORE = (BIN / "ibaraki", "score")


def real_leaderboard() -> None:
    from scipy import stats

    real = DATA / "senseval2-english-all-words" / "derived"
    answers, key = real / "answers", real / "key"
    a, b = (scores.correct for scores in ibaraki.score(answers, key).scores[:2])
    one_pair = best(lambda: stats.permutation_test((a - b,), np.mean, permutation_type="samples", batch=500), 1)
    one_interval = best(lambda: stats.bootstrap((a,), np.mean, method="percentile", batch=500), 1)
    peer = "scipy.stats, scaled from one pair and one interval"
    theirs = Timing(210 * one_pair.seconds + 21 * one_interval.seconds)
    work = "21 real submissions, 210 pairs, 10,000 resamples"
    row(f"`ibaraki score`: {work}", measure([*SCORE, answers, "--key", key]), peer, theirs, "under 2 s")
    row(f"API: {work}", best(lambda: ibaraki.score(answers, key).render("json")), peer, theirs)


def many_instances(folder: Path, count: int) -> None:
    subprocess.run([sys.executable, SHARED / "scoring" / "make_large.py", folder, str(count)], check=True)
    answers, weighted, key = (folder / name for name in ("answers", "weighted", "key"))
    scorer2 = measure([BIN / "scorer2", answers, key])
    row(f"`ibaraki score`: {count:,} instances", measure([*SCORE, answers, "--key", key]), "our scorer2", scorer2)
    row("the same, as JSON with every word", measure([*SCORE, answers, "--key", key, "--format", "json"]))
    row("the same beside a weighted system, with the test", measure([*SCORE, answers, weighted, "--key", key], 1))


def write_contest(folder: Path, systems: int, words: int, instances: int) -> None:
    """A task with a dev split of `words` x `instances`, and a folder of answers of varied quality."""
    rng = random.Random(0)
    (folder / "answers").mkdir(parents=True)
    (folder / "task.toml").write_text('name = "large"\nlanguage = "en"\n[splits.dev]\ninstances = "dev.xml"\n')
    gold, xml = [], ["<corpus>"]
    for word in range(words):
        item = f"word{word}.{'nv'[word % 2]}"
        xml.append(f'<lexelt item="{item}">')
        for n in range(instances):
            gold.append((item, f"{item}.{n}", rng.randrange(8)))
            left, right = (" ".join(f"w{rng.randrange(5000)}" for _ in range(15)) for _ in range(2))
            xml.append(
                f'<instance id="{item}.{n}"><answer senseid="s{gold[-1][2]}"/>'
                f"<context>{left} <head>word{word}</head> {right}</context></instance>"
            )
        xml.append("</lexelt>")
    (folder / "dev.xml").write_text("\n".join([*xml, "</corpus>"]))
    for system in range(systems):
        skill = rng.uniform(0.3, 0.8)
        lines = (f"{item} {name} s{tag if rng.random() < skill else rng.randrange(8)}\n" for item, name, tag in gold)
        (folder / "answers" / f"system-{system}.txt").write_text("".join(lines))


def large_report(folder: Path) -> None:
    write_contest(folder, systems=50, words=100, instances=100)
    out = folder / "report.html"
    timing = measure([BIN / "ibaraki", "report", folder / "answers", "--task", folder, "--out", out])
    row(f"`ibaraki report`: 50 systems, 10,000 instances ({out.stat().st_size / 1e6:.1f} MB)", timing)
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        return
    if chromium := shutil.which("chromium"):
        with sync_playwright() as playwright:
            flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
            page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
            row("opening it in Chromium", best(lambda: (page.goto(out.as_uri()), page.inner_text("#word-title"))))
            row("choosing a word there", best(lambda: page.click("#heat-map button >> nth=3")))


if __name__ == "__main__":
    real_leaderboard()
    with tempfile.TemporaryDirectory() as scratch:
        for count in 100_000, 1_000_000:
            many_instances(Path(scratch, str(count)), count)
        large_report(Path(scratch, "contest"))
