"""Time `load_task` on a real task, and on 30,000 and 300,000 instances."""

import tempfile
from functools import partial
from pathlib import Path

from common import DATA, best, row
from ibaraki import load_task
from systems import large_task


def main():
    row("`load_task`, ja-translation", best(partial(load_task, DATA / "ja-translation"), 7))
    for words in 100, 1000:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "task")
            large_task(folder, words)
            row(f"`load_task`, {words * 300:,} instances", best(partial(load_task, folder), 2), target="in proportion")


if __name__ == "__main__":
    main()
